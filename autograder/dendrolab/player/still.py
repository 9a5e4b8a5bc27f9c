"""What a player shows where scripts do not run: its finished trees, and its sentences.

Jupyter strips scripts, styles and inline SVG from an untrusted notebook, but keeps images.
"""

from base64 import b64encode
from html import escape

from dendrolab.draw import style
from dendrolab.player.records import Lane, Recording, Scene

WIDTH, HEIGHT, LEFT, FLOOR = 440, 240, 56, 210
MOST_NAMES = 24


def still(scene: Scene | Recording) -> str:
    advice = (
        "This is a still picture, because scripts cannot run here. To play it, run the cell "
        "again, or choose “Trust Notebook” in JupyterLab's command palette."
    )
    if isinstance(scene, Recording):
        body = f"<p><b>{escape(scene.title)}</b></p>"
        body += _folded("The steps, in words", [frame.says for frame in scene.frames])
    else:
        body = "".join(_lane(lane, scene.names) for lane in scene.lanes)
    # These classes stop MathJax from typesetting names.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p><i>{advice}</i></p>{body}</div>'


def _folded(summary: str, sentences: list[str]) -> str:
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)
    return f"<details><summary>{summary}</summary><ol>{items}</ol></details>"


def _lane(lane: Lane, names: list[str]) -> str:
    picture = b64encode(_tree(lane, names).encode()).decode()
    steps = _folded("The merges, in words", [merge.says[0] for merge in lane.merges])
    alt = (
        f"A dendrogram of {len(names)} points, up to height "
        f"{style.number(lane.levels[-1].height)}. Its {len(lane.merges)} merges are listed below."
    )
    ending = lane.wrong.says if lane.wrong else lane.closing
    return (
        f"<p><b>{escape(lane.title)}</b></p>"
        f'<img alt="{alt}" src="data:image/svg+xml;base64,{picture}">'
        f"{steps}<p>{escape(ending)}</p>"
    )


def _tree(lane: Lane, names: list[str]) -> str:
    room = (WIDTH - LEFT) / len(names)

    def x(place: float) -> str:
        return f"{LEFT + room * (place + 0.5):.1f}"

    def y(height: float) -> str:
        return f"{FLOOR * (1 - height / lane.ceiling):.1f}"

    arches = "".join(
        "M" + " ".join(f"{x(place)},{y(height)}" for place, height in merge.arch)
        for merge in lane.merges
    )
    top = lane.levels[-1].height
    ticks = [0.0, top] if FLOOR * top / lane.ceiling > 14 else [top]
    texts = [(str(LEFT // 2), y(h), style.number(h)) for h in ticks]
    if len(names) <= MOST_NAMES:
        # repr() spells out the control characters that XML forbids.
        shown = [names[i] if names[i].isprintable() else repr(names[i]) for i in lane.order]
        fit = int(room / 7.5)
        shown = [name if len(name) <= fit else name[: fit - 1] + "…" for name in shown]
        texts += [(x(place), str(FLOOR + 18), name) for place, name in enumerate(shown)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        'font-family="monospace" font-size="12" text-anchor="middle">'
        '<rect width="100%" height="100%" fill="white"/>'
        f'<path d="{arches}" fill="none" stroke="{style.colour(0)}" stroke-width="1.5"/>'
        + "".join(f'<text x="{a}" y="{b}">{escape(text)}</text>' for a, b, text in texts)
        + "</svg>"
    )
