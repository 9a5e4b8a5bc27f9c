"""Check the arguments of `play`, and turn them into a scene."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dendrolab.draw import style
from dendrolab.draw.clouds import places, plane
from dendrolab.draw.inputs import Floats, as_names, as_numbers, as_points
from dendrolab.judges import spaces
from dendrolab.judges.values import show
from dendrolab.player.lanes import METHODS, make_lane
from dendrolab.player.records import Caption, Scene

MOST_POINTS = 250
LARGEST = 1e100  # Squares of numbers up to this, and down to its reciprocal, are safe.


def make_scene(
    X: object,
    method: str | Sequence[str],
    *,
    Z: object = None,
    names: object = None,
    cut: object = None,
) -> Scene:
    points, methods = _points(X), _methods(method)
    if Z is not None and len(methods) > 1:
        raise ValueError(f"Z is one tree, so method must be one name, not {method!r}")
    n, dimensions = points.shape
    if names is None and dimensions == 1:
        names = [show(value) for value in points[:, 0].tolist()]
    called = as_names(names, n)
    lanes = [
        make_lane(points, name, replace(spaces.of_points(points, name), names=called), Z, height)
        for name, height in zip(methods, _cuts(cut, len(methods)), strict=True)
    ]
    if methods.count("ward") != 1:  # Ward's heights do not compare with the others'.
        top = max(lane.ceiling for lane in lanes)
        lanes = [replace(lane, ceiling=top) for lane in lanes]
    spots = plane(points)
    captions = [
        Caption(here, ", ".join(called[i] for i in here)) for here in places(spots).values()
    ]
    return Scene(
        spots.tolist(), dimensions, called, captions, style.COLOURS, lanes, cut is not None
    )


def _points(X: object) -> Floats:
    points = as_points(X)
    if not 2 <= len(points) <= MOST_POINTS:
        raise ValueError(
            f"the player takes 2 to {MOST_POINTS} points, but X has {len(points)}. "
            "For more, play a sample, or use draw.dendrogram"
        )
    scale = np.abs(points).max()
    if scale and not 1 / LARGEST <= scale <= LARGEST:
        raise ValueError(f"the numbers in X are around {scale:.0e}: rescale them to play them")
    return points


def _methods(method: str | Sequence[str]) -> list[str]:
    methods = list(method) if isinstance(method, list | tuple) else [method]
    if len(methods) not in (1, 2) or any(name not in list(METHODS) for name in methods):
        raise ValueError(f"method must be one or two of {list(METHODS)}, not {method!r}")
    return [str(name) for name in methods]


def _cuts(cut: object, count: int) -> list[float | None]:
    if cut is None:
        return [None] * count
    heights = as_numbers(cut, "cut")
    if heights.shape not in ((), (count,)) or (heights < 0).any():
        raise ValueError(f"cut must be a height of 0 or more, or one for each method, not {cut!r}")
    return [float(height) for height in np.broadcast_to(heights, count)]
