"""Mistakes that an answer to any exercise can make."""

from dendrolab.checking.findings import Slip

RETURNS_NOTHING = Slip(
    "returns_nothing",
    "it returns nothing",
    "does every path through the function end in a return statement with a value?",
)
PRINTS = Slip(
    "prints_instead",
    "it prints, but returns nothing",
    "printing shows a value to you. What hands it back to the code that made the call?",
)
ARGUMENT_CHANGED = Slip(
    "argument_changed",
    "it changes its argument",
    "which line writes into it? `b = a` does not make a copy. For a NumPy array, `b = a[:]` does "
    "not make one either.",
)
STATE_KEPT = Slip(
    "state_kept",
    "it remembers something from an earlier call",
    "what outlives a call: a global, a cache, or a list or dict used as a default argument?",
)
IGNORES_ARGUMENTS = Slip(
    "ignores_arguments",
    "it gives the same result for very different inputs",
    "call it on two different inputs, and print each step. Which step should differ, but does not?",
)
IGNORES_VALUES = Slip(
    "ignores_values",
    "its result depends only on the size of the input",
    "which line should change the result after it is first set up? Is that line ever reached?",
)
LARGE_INPUTS = Slip(
    "many_points",
    "it goes wrong only on larger inputs",
    "is there a fixed size, a cut-off or a shortcut that only small inputs stay within?",
)
WRONG_SHAPE = Slip(
    "wrong_shape",
    "the result has the wrong shape",
    "what exactly does the exercise ask for, and how many of each thing?",
)
NOT_FINITE = Slip(
    "not_finite",
    "the result holds NaN or infinity",
    "is there a division by zero, a root of a negative number, or a placeholder left in?",
)
UNDEFINED_NAME = Slip(
    "undefined_name",
    "it uses a name that is not defined",
    "is the name misspelt, or defined only on another path or in a cell that has gone?",
)
NEVER_SET = Slip(
    "never_set",
    "a variable is read before it has been given a value",
    "which line gives it its value, and why is that line not reached on this call?",
)
OUT_OF_RANGE = Slip(
    "index_out_of_range",
    "it looks up a position that is not there",
    "just before that line, print the position and the length of the list or array. "
    "Which of the two is not what you expect?",
)
MISSING_KEY = Slip(
    "missing_key",
    "it looks up a key that is not there",
    "just before that line, print all the keys. Is this one missing, or is it there in another "
    "form? For example, (1, 2) and (2, 1) are different keys, and so are 1 and (1,).",
)
DIVIDES_BY_ZERO = Slip(
    "division_by_zero",
    "it divides by zero",
    "which count or size is zero on this call, and what does the exercise say to do then?",
)
SYNTAX = Slip(
    "syntax_error",
    "Python cannot read it",
    "on that line or the one above, is a bracket, a quote, a colon or the indentation amiss?",
)
TOO_BIG = Slip(
    "overflow",
    "a number does not fit in the type that holds it",
    "which type holds that number, and what is the largest value that it is given?",
)
ENDLESS_RECURSION = Slip(
    "endless_recursion",
    "it calls itself without end",
    "which case stops the recursion, and does every call move towards it?",
)
NEVER_FINISHES = Slip(
    "never_finishes",
    "it did not finish in time",
    "what ends each loop, and does every round bring that nearer?",
)
MEMORY_HUNGRY = Slip(
    "too_much_memory",
    "it ran out of memory",
    "which list or array keeps growing, or is far larger than the input calls for?",
)
LIBRARY_CALL = Slip(
    "library_call",
    "it hands its job to a library",
    "which steps does that call do for you? To compare with it, use a cell of its own.",
)
CANNOT_RUN = Slip(
    "cannot_run_here",
    "it needs something that this computer does not have",
    "can you do without it? If the grader cannot run an answer, a person has to mark it.",
)
SQUARED = Slip(
    "squared", "the values are the squares of the right ones", "is a square root missing?"
)
ROOTED = Slip(
    "extra_root",
    "the values are the square roots of the right ones",
    "is a root taken of something that was never squared, or that should stay squared?",
)
ROUNDED = Slip(
    "rounded",
    "the values are rounded",
    "does anything round, or store the numbers in an array of integers or of low precision?",
)
FACTOR = Slip(
    "constant_factor",
    "the values are off by a constant factor",
    "divide your value by the right one. Where in the formula is that factor missing or extra?",
)
OFFSET = Slip(
    "constant_offset",
    "the values are off by a constant amount",
    "subtract the right value from yours. What is counted once too often, or left out?",
)
