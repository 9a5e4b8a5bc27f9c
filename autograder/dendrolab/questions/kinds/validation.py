"""Are the clusters real? The adjusted Rand index, resampling, and data with no clusters."""

from collections.abc import Sequence
from itertools import accumulate, combinations
from math import comb
from random import Random

from dendrolab.questions.clusters import listed
from dendrolab.questions.records import Choice, Problem, Table, is_exact, kind, number, show

LESSON = "09_in_practice"


@kind("The adjusted Rand index", lesson=LESSON, minutes=5, topics=["ari", "rand"])
def rand_index(rng: Random) -> Problem | None:
    p, q, r, s, t, u = cells = rng.choices([0, 0, 1, 1, 2, 3, 4, 5, 6], k=6)
    n, rows, columns = sum(cells), [p + q + r, s + t + u], [p + s, q + t, r + u]
    if not 9 <= n <= 16 or min(rows) < 3 or min(columns) < 2:
        return None
    both, first, second = (sum(comb(size, 2) for size in sizes) for sizes in (cells, rows, columns))
    pairs = comb(n, 2)
    chance, best = first * second / pairs, (first + second) / 2
    index = (both - chance) / (best - chance)
    if not (is_exact(chance) and is_exact(index)) or abs(index) < 0.01:
        return None

    def added(sizes: list[int]) -> str:
        return " + ".join(str(comb(size, 2)) for size in sizes)

    return Problem(
        [
            f"The same {n} points were put into clusters P and Q, and again into X, Y and Z. "
            "The table counts the points in each combination.",
            Table([["", "X", "Y", "Z"], ["P", p, q, r], ["Q", s, t, u]]),
        ],
        [
            number(
                "T, the pairs that are together in both clusterings",
                both,
                (2 * both, "That counts each pair twice."),
                (
                    sum(cell**2 for cell in cells),
                    "A cell of m points holds m(m − 1)/2 pairs, not m².",
                ),
                (
                    first,
                    "Those pairs are together in the first clustering. Count within each cell.",
                ),
                (
                    second,
                    "Those pairs are together in the second clustering. Count within each cell.",
                ),
            ),
            number(
                "E, the T that is expected by chance",
                chance,
                (chance / 2, "Divide by the n(n − 1)/2 pairs of points, counting each once."),
                (first * second / n, "Divide by the number of pairs, not of points."),
            ),
            number(
                "The adjusted Rand index",
                index,
                (
                    (pairs + 2 * both - first - second) / pairs,
                    "That is the plain Rand index. It is not adjusted for chance.",
                ),
                (both / best, "Subtract E from both the top and the bottom."),
                ((both - chance) / best, "Subtract E from the bottom too."),
            ),
        ],
        [
            f"A group of m points holds m(m − 1)/2 pairs. The cells hold {added(cells)} = {both}.",
            f"The rows have {listed(rows)} points, so {added(rows)} = {first} pairs. "
            "The columns have "
            f"{listed(columns)} points, so {added(columns)} = {second} pairs.",
            f"There are {pairs} pairs in all, so chance gives {first} × {second} / {pairs} = "
            f"{show(chance)}. The top of the scale is ({first} + {second}) / 2 = {show(best)}.",
            f"The index is ({both} − {show(chance)}) / ({show(best)} − {show(chance)}) = "
            f"{show(index)}.",
        ],
    )


@kind("Stability: score one sample", lesson=LESSON, minutes=3, topics=["stability"])
def resampling(rng: Random) -> Problem | None:
    labels, rows = rng.choices([1, 2, 3], k=7), rng.sample(range(7), 6)
    old = [labels[row] for row in rows]
    renumbered = rng.choice([[2, 3, 1], [3, 1, 2], [2, 1, 3], [3, 2, 1], [1, 3, 2]])
    new = [renumbered[label - 1] for label in old]
    if moved := rng.random() < 0.5:
        place = rng.randrange(6)
        new[place] = rng.choice([label for label in (1, 2, 3) if label != new[place]])
    if len(set(old)) < 3 or len(set(new)) < 3:
        return None
    before, after, both = (_pairs(groups) for groups in (old, new, [*zip(old, new, strict=True)]))
    misaligned = "Look up the old label of each row of the sample. It is not the first six rows."
    same, different = "Exactly 1", "Less than 1"
    return Problem(
        [
            "Seven rows were put into three clusters.",
            Table([["Row", *range(7)], ["Old", *labels]]),
            "To test their stability, a sample of six rows was clustered again.",
            Table([["Row", *rows], ["New", *new]]),
        ],
        [
            number(
                "How many pairs of the sample's rows are together in the old labels?",
                before,
                (_pairs(labels), "Leave out the row that is not in the sample."),
                (_pairs(labels[:6]), misaligned),
            ),
            number(
                "How many pairs are together in both the old and the new labels?",
                both,
                (_pairs([*zip(labels[:6], new, strict=True)]), misaligned),
                (after, "Those are together in the new labels. Check the old ones too."),
            ),
            Choice(
                "The adjusted Rand index of this sample",
                different if moved else same,
                {
                    same: "One row has other companions than before.",
                    different: "The labels have other numbers, but the groups are the same.",
                },
            ),
        ],
        [
            "Write the old labels in the order of the sample.",
            Table([["Row", *rows], ["Old", *old], ["New", *new]]),
            f"The pairs that are together number {before} in the old labels, {after} in the new, "
            f"and {both} in both.",
            f"The index is 1 only if all three counts are equal. {different if moved else same}.",
        ],
    )


def _pairs(labels: Sequence[object]) -> int:
    """Pairs with equal labels, among seven at most: counting any more is an exercise."""
    return sum(labels[i] == labels[j] for i, j in combinations(range(7), 2) if j < len(labels))


@kind("The gap statistic", lesson=LESSON, minutes=4, topics=["null", "gap"])
def null_data(rng: Random) -> Problem:
    # In tenths, and built from the answer: the gaps rise up to the chosen k, and then stay flat.
    chosen, asked = rng.randint(1, 4), rng.randint(2, 4)
    gaps = [rng.randint(-1, 1)]
    for k in (2, 3, 4):
        gaps.append(
            gaps[-1] + rng.randint(4, 7) if k <= chosen else gaps[chosen - 1] + rng.randint(0, 1)
        )
    means = list(accumulate([-rng.randint(4, 7) for _ in range(3)], initial=rng.randint(45, 80)))
    spreads = rng.choices([-1, 1], k=4)
    rows = {
        "Data": [mean - gap for mean, gap in zip(means, gaps, strict=True)],
        "Null 1": [mean + spread for mean, spread in zip(means, spreads, strict=True)],
        "Null 2": [mean - spread for mean, spread in zip(means, spreads, strict=True)],
    }
    gap, largest = gaps[asked - 1], max(gaps)
    return Problem(
        [
            "Your data and two null sets were each cut into k clusters. The table gives ln W, "
            "where W is the sum of squares within the clusters.",
            _in_tenths(rows),
            "Choose the smallest k whose gap is within 0.15 of the largest gap.",
        ],
        [
            number(
                f"The gap at k = {asked}",
                gap / 10,
                (
                    -gap / 10,
                    "The sign is wrong. Subtract the data's ln W from that of the null sets.",
                ),
                ((gap + 1) / 10, "Use the mean of both null sets, not one of them."),
                ((gap - 1) / 10, "Use the mean of both null sets, not one of them."),
            ),
            number(
                "Which k does the rule choose?",
                chosen,
                (
                    gaps.index(largest) + 1,
                    "That k has the largest gap, but a smaller k is within 0.15 of it.",
                ),
                (4, "W always falls as k grows, even in a null set. Compare the gaps."),
                *[(2, "The rule can choose k = 1, which means no clusters.")] * (chosen == 1),
            ),
        ],
        [
            "The gap is the mean of ln W over the null sets, minus ln W for the data.",
            _in_tenths({"Null mean": means, "Gap": gaps}),
            f"The largest gap is {show(largest / 10)}. "
            f"The first within 0.15 of it is at k = {chosen}."
            + " So there is no sign of clusters."
            * (chosen == 1),
        ],
    )


def _in_tenths(rows: dict[str, list[int]]) -> Table:
    body = [[name, *(show(value / 10) for value in row)] for name, row in rows.items()]
    return Table([["k", 1, 2, 3, 4], *body])
