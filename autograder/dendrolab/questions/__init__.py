"""Problems to work by hand, for practice and for quizzes. These names are all that a kind needs."""

from dendrolab.questions.records import (
    Choice,
    Code,
    Figure,
    Kind,
    Number,
    Problem,
    Table,
    choice,
    kind,
    number,
    show,
)

__all__ = [
    "Choice",
    "Code",
    "Figure",
    "Kind",
    "Number",
    "Problem",
    "Table",
    "choice",
    "kind",
    "number",
    "show",
]
