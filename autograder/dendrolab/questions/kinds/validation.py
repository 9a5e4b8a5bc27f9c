"""Are the clusters real? The adjusted Rand index, resampling, and data with no clusters."""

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
                "Pairs of points that are together in both clusterings",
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
                "How many such pairs chance would give, on average",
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
                (both / best, "Subtract the chance count from both the top and the bottom."),
                ((both - chance) / best, "Subtract the chance count from the bottom too."),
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


@kind("Stability under resampling", lesson=LESSON, minutes=3, topics=["stability"])
def resampling(rng: Random) -> Problem | None:
    runs = [
        [rng.choice([0, label, label, label, rng.randint(1, 3)]) for _ in "ABC"]
        for label in rng.choices([1, 2, 3], k=7)
    ]
    a, b = sorted(rng.sample(range(3), 2))
    shared = [i for i, run in enumerate(runs, 1) if run[a] and run[b]]
    together = [i for i in shared if runs[i - 1][a] == runs[i - 1][b]]
    if len(shared) not in (4, 5) or not together or rng.random() < len(together) / 7:
        return None
    pair, share = f"{'ABC'[a]} and {'ABC'[b]}", len(together) / len(shared)
    either = sum(bool(run[a] or run[b]) for run in runs)
    absent = "A sample that lacks one of the two says nothing about the pair."
    labels = [[name, *(run[i] or "–" for run in runs)] for i, name in enumerate("ABC")]
    return Problem(
        [
            "Seven random samples of a data set were each clustered afresh. Here are the cluster "
            "labels of three of the points. A dash means that the point was not in the sample.",
            Table([["Sample", *range(1, 8)], *labels]),
        ],
        [
            number(
                f"How many samples can tell whether {pair} belong together?",
                len(shared),
                (7, absent),
                (either, absent),
            ),
            number(
                "In what fraction of those are they together? Give a decimal.",
                share,
                (len(together) / 7, f"That divides by all seven. {absent}"),
                (1 - share, "That is the fraction in which they are apart."),
                (100 * share, "That is a percentage. Give a decimal from 0 to 1."),
            ),
        ],
        [
            "Each run numbers its clusters in its own way, so compare labels only within a sample.",
            f"Both {pair} are in {len(shared)} samples: {listed(shared)}.",
            f"Their labels are equal in {len(together)} of those ({listed(together)}), and "
            f"{len(together)} / {len(shared)} = {show(share)}.",
        ],
    )


@kind("Compare with data that has no clusters", lesson=LESSON, minutes=2, topics=["null"])
def null_data(rng: Random) -> Problem:
    low = rng.randint(25, 55)
    scores = [value / 100 for value in rng.sample(range(low, low + 30), 20)]
    higher = rng.choice([0, 1, rng.randint(2, 4), rng.randint(5, 9)])
    real = sorted(scores, reverse=True)[higher]
    scores.remove(real)
    p = (1 + higher) / 20
    yes, no = "The data has more structure than chance gives", "Chance could explain the score"
    return Problem(
        [
            f"A clustering of your data has a mean silhouette of {real:.2f}. The same method, "
            "run on "
            "19 made-up data sets with no clusters, "
            f"scores {', '.join(f'{s:.2f}' for s in scores)}.",
            "The p-value is the fraction of all 20 scores, yours included, "
            "that are at least as good as yours.",
        ],
        [
            number(
                "The p-value",
                p,
                (higher / 20, "Count your own score too. A p-value is never 0."),
                (higher / 19, "Count your own score too, in the top and the bottom."),
                (
                    1 - higher / 20,
                    "A higher silhouette is better, so count the scores at or above yours.",
                ),
                (1 - p, "That is the fraction that your score beats."),
            ),
            Choice(
                "You agreed to be convinced by a p-value of 0.1 or less. What do you conclude?",
                yes if p <= 0.1 else no,
                {
                    yes: "Data with no clusters matches that score too often.",
                    no: "Chance seldom does this well: the p-value is not above 0.1.",
                },
            ),
        ],
        [
            "Of the 19 made-up scores, "
            f"{higher} {'is' if higher == 1 else 'are'} at least {real:.2f}. "
            f"With your own, p = (1 + {higher}) / 20 = {show(p)}.",
            f"That is {'at most' if p <= 0.1 else 'more than'} 0.1. {yes if p <= 0.1 else no}.",
        ],
    )
