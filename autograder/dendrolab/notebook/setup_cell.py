"""The first cell of a one-file handout, which unpacks `dendrolab`. No grader reads or runs it."""

BEGIN, END = "# BEGIN DENDROLAB SET-UP", "# END DENDROLAB SET-UP"


def without_setup(source: str) -> str:
    """Whatever a student added to that cell is kept, on the same lines."""
    before, _, rest = source.partition(BEGIN)
    setup, end, after = rest.partition(END)
    return before + "\n" * setup.count("\n") + after if end else source
