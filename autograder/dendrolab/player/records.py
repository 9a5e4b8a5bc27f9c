"""What Python tells the page. The page only draws it."""

from dataclasses import dataclass
from typing import Literal

# What a distance measures: two points, every pair of points, or the two centroids.
Link = tuple[int, int] | Literal["pairs", "centroids"]


@dataclass(frozen=True)
class PlayedMerge:
    pair: tuple[int, int]  # cluster ids, as in Z
    arch: list[tuple[float, float]]  # the corners of its ∩, as (place, height)
    label: str  # its height, for the box
    link: Link
    look: int  # chooses the new cluster's colour and mark
    says: tuple[str, str, str]  # a sentence for each of its steps
    named: list[int]  # the points that those sentences name, the pair's first


@dataclass(frozen=True)
class Level:
    """A height at which merges happen. A cut takes all of them or none."""

    height: float
    merges: int  # how many a cut at this height includes, with those below it


@dataclass(frozen=True)
class WrongMerge:
    """A student's first wrong merge. Either list is empty if there is no such pair to ring."""

    yours: list[int]
    right: list[int]
    says: str


@dataclass(frozen=True)
class Lane:
    """One linkage at work."""

    title: str
    opening: str
    merges: list[PlayedMerge]
    wrong: WrongMerge | None
    closing: str
    order: list[int]  # the leaves, from left to right
    ceiling: float  # the top of the height axis
    levels: list[Level]  # from height 0 upwards
    rounding: float  # heights that differ by no more than this are equal
    cut: float


@dataclass(frozen=True)
class Caption:
    points: list[int]  # all the points at one place
    text: str  # their names


@dataclass(frozen=True)
class Scene:
    points: list[list[float]]  # where they are drawn
    dimensions: int
    names: list[str]
    captions: list[Caption]
    colours: tuple[str, ...]
    lanes: list[Lane]
    opens_at_end: bool


@dataclass(frozen=True)
class Arrow:
    """From the middle of one group of points to the middle of another."""

    start: list[int]
    end: list[int]
    label: str
    kind: Literal["plain", "current", "proposed"]


@dataclass(frozen=True)
class Frame:
    """One step of a recording."""

    stage: str  # for the counter, such as "Point 2 arrives"
    says: str
    clusters: list[list[int]]  # a point that is in none has not arrived yet
    rings: list[list[int]]
    arrows: list[Arrow]
    table: list[list[str]]  # the first row holds the headings


@dataclass(frozen=True)
class Recording:
    """One run of an algorithm. Handouts hold its steps, and not the code that took them."""

    title: str
    points: list[list[float]]
    dimensions: int  # 1 draws the points in a row, with no scale
    colours: list[str]
    frames: list[Frame]
