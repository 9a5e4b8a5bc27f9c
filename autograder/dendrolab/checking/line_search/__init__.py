"""Finding the faulty line: a small edit of the student's code that makes every example pass.

The search runs in a process of the student's own, and only the line comes back, never the edit.
Read `pointing`, then `search`. `program` finds the code, `expressions` and `statements` propose
edits, `compiling` makes many of them runnable at once, and `trials` runs them.
"""
