"""Higher, the same, or cannot tell: what follows about two trees without any numbers."""

from random import Random

from dendrolab.questions.clusters import braces
from dendrolab.questions.records import Choice, Problem, kind

TAKES = {"single": "smallest", "average": "mean", "complete": "largest"}  # from low to high
FIRST, SECOND, SAME, UNKNOWN = OPTIONS = (
    "The first is higher",
    "The second is higher",
    "They are the same",
    "Cannot tell",
)


@kind(
    "Higher, the same, or cannot tell", lesson="03_lance_williams", minutes=3, topics=["linkages"]
)
def compare_heights(rng: Random) -> Problem:
    parts = [_case(rng, rng.choice(OPTIONS)) for _ in range(3)]
    return Problem(
        [
            "In each case below, six points are clustered twice, with two linkages. No two "
            "distances between the points are equal, and each case has its own points. "
            "Compare the heights of the two merges."
        ],
        [part for part, _ in parts],
        [f"Case {i}: {why} {part.answer}." for i, (part, why) in enumerate(parts, 1)],
    )


def _case(rng: Random, answer: str) -> tuple[Choice, str]:
    points = "".join(rng.sample("ABCDEF", 6))
    methods = rng.sample(list(TAKES), 2)
    if answer == SAME:
        merges = [(points[0], points[1])] * 2
        why = "Two lone points have only one distance between them, and every linkage uses it."
    elif answer == UNKNOWN:
        merges = [
            (points[0], points[1 : rng.randint(2, 3)]),
            (points[3], points[4 : rng.randint(5, 6)]),
        ]
        why = "The merges involve different points, and either group could be the tighter one."
    else:
        methods.sort(key=list(TAKES).index, reverse=answer == FIRST)
        merges = [(points[: rng.randint(1, 2)], points[2 : rng.randint(4, 5)])] * 2
        count = len(merges[0][0]) * len(merges[0][1])
        why = (
            f"Both merges use the same {count} distances, which all differ. "
            f"The first takes the {TAKES[methods[0]]}, and the second the {TAKES[methods[1]]}."
        )
    label = " ".join(
        f"{method.capitalize()} linkage joins {braces(a)} and {braces(b)}."
        for method, (a, b) in zip(methods, merges, strict=True)
    )
    return Choice(label, answer, dict.fromkeys(OPTIONS, why)), why
