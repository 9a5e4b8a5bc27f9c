"""The mistake that a verdict or an exception points to. This shapes the hint, and never a mark."""

import re

from dendrolab.checking import slips
from dendrolab.checking.findings import Slip, Verdict

# By verdict, or by the exception's class.
_CAUSES = {
    "memory": slips.MEMORY_HUNGRY,
    "timeout": slips.NEVER_FINISHES,
    "delegated": slips.LIBRARY_CALL,
    "pending": slips.CANNOT_RUN,
    "SyntaxError": slips.SYNTAX,
    "NameError": slips.UNDEFINED_NAME,
    "RecursionError": slips.ENDLESS_RECURSION,
    "NotImplementedError": Slip(
        "placeholder_left_in",
        "it reaches the placeholder, `raise NotImplementedError()`",
        "that line stops the function, so nothing below it runs. Do you still need it?",
    ),
}
# Only symptoms: a kind of input that explains them is a better name.
_SYMPTOMS = {
    "UnboundLocalError": slips.NEVER_SET,
    "IndexError": slips.OUT_OF_RANGE,
    "KeyError": slips.MISSING_KEY,
    "OverflowError": slips.TOO_BIG,
    "ZeroDivisionError": slips.DIVIDES_BY_ZERO,
}
# Python and NumPy tell these apart only in their wording. Each pattern is looked for in the
# failing line and the exception's words together.
_WORDINGS = {
    r"Cannot interpret '\d+' as a data type": Slip(
        "shape_not_a_tuple",
        "a shape is given as two arguments",
        "NumPy takes the second argument to be a type. How do you write a shape as one argument?",
    ),
    r"arg(min|max)\b.*\n.*cannot unpack non-iterable (numpy\.)?int": Slip(
        "flat_position",
        "argmin and argmax give one number, not a row and a column",
        "that number counts along the rows. Which NumPy function turns it into a row and a column?",
    ),
    r"'NoneType'|non-iterable NoneType": Slip(
        "value_is_none",
        "a value on that line is None",
        "where was it set? `sort` and `append` give None, as does a function with no return.",
    ),
    r"not (numpy\.)?float|float\d*' object cannot be interpreted as an integer"
    r"|only integers, slices|indices must be of integer": Slip(
        "index_not_whole",
        "a position or a count is not an integer",
        "what type has that value? `/` gives a float, and so does reading an array of floats.",
    ),
    r"list indices must be integers or slices, not (tuple|list)|'list' object has no attribute "
    r"'(shape|sum|mean|min|max|T|astype|argmin|argmax)'": Slip(
        "list_as_array",
        "a Python list is used as if it were a NumPy array",
        "which value on that line is a list? What can an array do that a list cannot?",
    ),
    r"truth value of an (empty )?array": Slip(
        "array_as_condition",
        "a whole array is used where one True or False is needed",
        "which value on that line is an array? Do you mean one of its entries, any, or all?",
    ),
    r"indexing arrays could not be broadcast": Slip(
        "paired_indices",
        "two lists of positions are paired up, one by one",
        "`M[A, B]` takes the first of A with the first of B, and so on. Do you want every pair?",
    ),
    r"operands could not be broadcast|could not broadcast input": Slip(
        "shapes_differ",
        "two arrays have shapes that do not fit together",
        "print the shape of each array on that line. Which axis should match which?",
    ),
    r"changed size during iteration|keys changed during iteration": Slip(
        "changed_in_loop",
        "a dictionary or set is changed while a loop runs over it",
        "can the change wait until the loop has ended, or the loop run over a copy?",
    ),
    r"unhashable type": Slip(
        "unhashable",
        "a list, a set or an array is used as a key",
        "a key, or a member of a set, must not be able to change. What could stand for it?",
    ),
    r"object is not callable": Slip(
        "not_a_function",
        "it calls something that is not a function",
        "are round brackets used for square ones, or has a variable taken a function's name?",
    ),
}


def slip_of(verdict: Verdict, kind: str, message: str) -> tuple[Slip | None, bool]:
    """The slip, and whether it is a cause and not only a symptom."""
    last_lines = "\n".join(message.split("\n")[-2:]) if kind else ""
    worded = (slip for pattern, slip in _WORDINGS.items() if re.search(pattern, last_lines))
    cause = _CAUSES.get(verdict) or _CAUSES.get(kind) or next(worded, None)
    return cause or _SYMPTOMS.get(kind), cause is not None
