"""One Lance–Williams update."""

from random import Random

from dendrolab.questions.records import Problem, Table, is_exact, kind, number, show


@kind("One Lance–Williams update", lesson="03_lance_williams", minutes=3, topics=["lance_williams"])
def one_update(rng: Random) -> Problem | None:
    # The rule is made up, since finding the real linkages' coefficients is a marked exercise.
    beta, gamma = rng.choice([-0.5, 0.5]), rng.choice([-0.25, 0.25])
    alpha = (1 - beta) / 2
    size_a, size_b = rng.sample(range(1, 8), 2)
    inside, to_a, to_b = rng.randrange(2, 10, 2), *rng.sample(range(4, 21), 2)
    total = size_a * to_a + size_b * to_b
    size, spread = size_a + size_b, abs(to_a - to_b)
    if not (spread <= inside < min(to_a, to_b) and spread % 2 == 0 and is_exact(total / size)):
        return None
    terms = [alpha * to_a, alpha * to_b, beta * inside, gamma * spread]
    result = sum(terms)
    return Problem(
        [
            f"Clusters A and B merge. A has size {size_a}, and B has size {size_b}. "
            "Find the distance from the new cluster to another cluster C.",
            Table([["Pair", "A, B", "A, C", "B, C"], ["Distance d", inside, to_a, to_b]]),
            "The Lance–Williams formula for it is "
            "α₁·d(A, C) + α₂·d(B, C) + β·d(A, B) + γ·|d(A, C) − d(B, C)|.",
        ],
        [
            number(
                f"With α₁ = α₂ = {show(alpha)}, β = {show(beta)} and γ = {show(gamma)}",
                result,
                (
                    result - 2 * terms[3],
                    "The γ term has the wrong sign. The bars drop the sign of the difference, "
                    "but γ keeps its own.",
                ),
                (result - terms[2], "The β term is missing."),
                (result - 2 * terms[2], "The β term has the wrong sign."),
                (result - terms[3], "The γ term is missing."),
            ),
            number(
                "Under average linkage",
                total / size,
                (
                    (to_a + to_b) / 2,
                    "That weights A and B equally. The larger one has more pairs with C.",
                ),
                (
                    to_a + to_b - total / size,
                    "The weights are swapped. The size of A goes with d(A, C).",
                ),
                (total, "Divide by the size of the new cluster."),
            ),
        ],
        [
            f"The α terms are {show(alpha)} × {to_a} = {show(terms[0])} and "
            f"{show(alpha)} × {to_b} = {show(terms[1])}.",
            f"The β term is {show(beta)} × {inside} = {show(terms[2])}, and the γ term is "
            f"{show(gamma)} × |{to_a} − {to_b}| = {show(terms[3])}. "
            f"The four add up to {show(result)}.",
            "Average linkage weights each distance by the points that it stands for: "
            f"({size_a} × {to_a} + {size_b} × {to_b}) / {size} = {show(total / size)}.",
        ],
    )
