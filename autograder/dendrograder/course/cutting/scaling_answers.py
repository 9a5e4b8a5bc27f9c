"""Right and wrong answers to standardize and penguin_labels."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab import data
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import cutting as judges

from .. import strategies
from ..naive.reference import pairwise_distances
from ..naive.step_answers import Function
from .reference import PENGUIN_LABELS, standardize

SAMPLE_DEVIATION = Slip(
    "sample_deviation",
    "it uses the sample standard deviation",
    "does your σ divide by n or by n - 1? Which does the function that you call use?",
)
WRONG_AXIS = Slip(
    "wrong_axis",
    "it does not work column by column",
    "for n rows and d columns, how many means should there be? How many do you compute?",
)
VARIANCE = Slip("variance_for_deviation", "it divides by the variance", "is a square root missing?")
MIN_MAX = Slip(
    "min_max", "it scales by the range", "which two numbers does the formula take from a column?"
)


def by_columns(X: Any) -> Any:
    columns = [(c, statistics.fmean(c), statistics.pstdev(c)) for c in X.T.tolist()]
    scaled = [[(x - mean) / sd if sd else 0 for x in c] for c, mean, sd in columns]
    return list(zip(*scaled, strict=True))


def by_pandas(X: Any) -> Any:
    import pandas as pd

    table = pd.DataFrame(X)
    return ((table - table.mean()) / table.std(ddof=0)).fillna(0)


def scaling(
    centre: Function = lambda X: X.mean(axis=0),
    spread: Function = lambda X: X.std(axis=0),
    least: float = 0,
) -> Function:
    return lambda X: (X - centre(X)) / np.where(spread(X) > least, spread(X), 1)


def in_place(X: Any) -> Any:
    X[:] = standardize(X)
    return X


def by_library(name: str) -> Function:
    def answer(X: Any) -> Any:
        from scipy.stats import zscore
        from sklearn.preprocessing import StandardScaler, scale

        return {"zscore": zscore, "scale": scale, "class": StandardScaler().fit_transform}[name](X)

    return answer


TRAITS: list[strategies.Trait] = [
    (judges.CONSTANT_COLUMN, lambda X: not np.ptp(X, axis=0).all()),
    (strategies.SMALL_SCALE, lambda X: any(0 < spread < 0.01 for spread in X.std(axis=0))),
    (strategies.NEAR_TIES, lambda X: 0 < np.ptp(X) < 1e-3 * X.min()),
    (strategies.DIMENSIONS, lambda X: X.shape[1] != 2),
    (strategies.DIMENSIONS, lambda X: X.shape[1] > 2),
]
RIGHT = [by_columns, by_pandas, scaling(), scaling(least=1e-12)]
WRONG = [
    Mistake(SAMPLE_DEVIATION, scaling(spread=lambda X: X.std(axis=0, ddof=1))),
    Mistake(WRONG_AXIS, scaling(np.mean, np.std)),
    Mistake(WRONG_AXIS, scaling(spread=np.std)),
    Mistake(WRONG_AXIS, scaling(np.mean)),
    Mistake(WRONG_AXIS, lambda X: standardize(X.T).T),
    Mistake(VARIANCE, scaling(spread=lambda X: X.var(axis=0))),
    Mistake(MIN_MAX, scaling(lambda X: X.min(axis=0), lambda X: np.ptp(X, axis=0))),
    Mistake(MIN_MAX, scaling(spread=lambda X: np.ptp(X, axis=0))),
    Mistake(judges.NOT_CENTRED, scaling(lambda X: 0)),
    Mistake(judges.NOT_CENTRED, scaling(lambda X: np.median(X, axis=0))),
    Mistake(judges.NOT_UNIT_SPREAD, scaling(spread=lambda X: 1)),
    Mistake(judges.NOT_UNIT_SPREAD, lambda X: standardize(X) / len(X) ** 0.5),
    Mistake(judges.CONSTANT_COLUMN, lambda X: (X - X.mean(axis=0)) / X.std(axis=0)),
    Mistake(judges.CONSTANT_COLUMN, lambda X: np.where(X.std(axis=0), standardize(X), X)),
    Mistake(judges.CONSTANT_COLUMN, lambda X: standardize(X)[:, X.std(axis=0) > 0]),
    Mistake(strategies.SMALL_SCALE, scaling(spread=lambda X: X.std(axis=0) + 1e-8)),
    Mistake(strategies.SMALL_SCALE, scaling(spread=lambda X: X.std(axis=0) + 1e-12)),
    *[Mistake(strategies.SMALL_SCALE, scaling(least=least)) for least in (1e-4, 1e-8)],
    Mistake(general.ROUNDED, lambda X: standardize(X).round(4)),
    Mistake(general.ARGUMENT_CHANGED, in_place),
    *[Mistake(general.LIBRARY_CALL, by_library(name)) for name in ("zscore", "scale", "class")],
]


@dataclass(frozen=True)
class Clustered:
    """Labels of the penguins, worked out only when read, since grading imports this file."""

    prepare: Function = standardize
    method: str = "ward"
    cut: tuple[int, str] = (3, "maxclust")

    def __iter__(self) -> Iterator[int]:
        from scipy.cluster.hierarchy import fcluster, linkage

        Z = linkage(self.prepare(data.penguins().X), self.method)
        return map(int, fcluster(Z, *self.cut))


PENGUINS_RIGHT = [
    Clustered(),
    Clustered(scaling(spread=lambda X: X.std(axis=0, ddof=1))),
    np.subtract(7.0, PENGUIN_LABELS),
]
PENGUINS_WRONG = [
    Mistake(judges.NOT_STANDARDISED, Clustered(np.asarray)),
    *[
        Mistake(judges.OTHER_LINKAGE, Clustered(method=method))
        for method in ("single", "complete", "average", "weighted")
    ],
    Mistake(judges.OTHER_SCALING, Clustered(lambda X: X / np.ptp(X, axis=0))),
    Mistake(judges.OTHER_SCALING, Clustered(lambda X: X / X.var(axis=0))),
    Mistake(judges.OTHER_SCALING, Clustered(lambda X: standardize(X.T).T)),
    Mistake(judges.SOME_COLUMNS, Clustered(lambda X: standardize(X[:, [0, 3]]))),
    Mistake(judges.SOME_COLUMNS, Clustered(lambda X: standardize(X[:, :2]))),
    Mistake(judges.SOME_COLUMNS, Clustered(lambda X: standardize(X[:, :3]))),
    Mistake(judges.MATRIX_AS_POINTS, Clustered(lambda X: pairwise_distances(standardize(X)))),
    Mistake(judges.SPECIES, [0] * 151 + [1] * 123 + [2] * 68),
    Mistake(judges.CLUSTER_COUNT, Clustered(cut=(3, "distance"))),
    Mistake(judges.CLUSTER_COUNT, Clustered(cut=(2, "maxclust"))),
    Mistake(general.WRONG_SHAPE, PENGUIN_LABELS[:-1]),
]
