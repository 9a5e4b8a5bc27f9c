"""The step-through player: `play` and `replay` show it in a notebook, and `save` writes a page."""

from collections.abc import Iterable, Sequence
from os import PathLike

from numpy.typing import ArrayLike

from dendrolab.checking.shell import publish
from dendrolab.player import markup
from dendrolab.player.recordings import load_recording
from dendrolab.player.records import Recording, Scene
from dendrolab.player.scenes import make_scene
from dendrolab.quiet import unless_quiet

__all__ = ["play", "replay", "save"]


@unless_quiet
def play(
    X: ArrayLike,
    method: str | Sequence[str] = "single",
    *,
    Z: ArrayLike | None = None,
    names: Iterable[object] | None = None,
    cut: float | Sequence[float] | None = None,
) -> None:
    """Show the points `X` being clustered, one merge at a time.

    `method` is "single", "complete", "average" or "ward", or a pair of them to run side by side.
    `Z` is a tree of your own, which plays up to its first wrong merge.
    `cut` is a height (or one for each method): the player opens on the finished tree, cut there.
    """
    scene = make_scene(X, method, Z=Z, names=names, cut=cut)
    summaries = (
        f"{lane.title}, on {len(scene.names)} points. "
        + (lane.wrong.says if lane.wrong else f"{lane.closing}Play it in a notebook.")
        for lane in scene.lanes
    )
    _display(scene, "\n".join(summaries))


@unless_quiet
def replay(name: str) -> None:
    """Step through a recorded run: "slink", "nn_chain" or "nn_chain_unsorted"."""
    recording = load_recording(name)
    _display(recording, "\n".join([recording.title, *(frame.says for frame in recording.frames)]))


@unless_quiet
def save(
    path: str | PathLike[str],
    X: ArrayLike,
    method: str | Sequence[str] = "single",
    *,
    Z: ArrayLike | None = None,
    names: Iterable[object] | None = None,
    cut: float | Sequence[float] | None = None,
    title: str = "Hierarchical clustering",
) -> None:
    """Write what `play` would show as one HTML file, which needs no Python and no network."""
    markup.write(path, title, markup.element(make_scene(X, method, Z=Z, names=names, cut=cut)))


def _display(scene: Scene | Recording, text: str) -> None:
    publish({"text/html": markup.element(scene) + markup.script(), "text/plain": text})
