"""Pictures as small SVG in one colour, so that they suit a dark page and a photocopier."""

from collections.abc import Mapping, Sequence
from html import escape

from dendrolab.questions.clusters import NamedMerge, braces
from dendrolab.questions.records import Figure, show


def dendrogram(merges: Sequence[NamedMerge]) -> Figure:
    """The tree, with each merge's height written above its bar."""
    leaves, top = merges[-1].members, merges[-1].height
    floor, step = 165, 40
    width = 50 + step * len(leaves)

    def level(height: float) -> float:
        return floor - 145 * height / top

    tips = {leaf: (55.0 + step * i, float(floor)) for i, leaf in enumerate(leaves)}
    shapes = [_text(x, floor + 17, leaf) for leaf, (x, _) in tips.items()]
    ticks = range(0, int(top) + 1, 2 if top <= 14 else 5)
    axis = "".join(f"M26 {level(tick):.0f}h4" for tick in ticks)
    shapes += [_path(f"M30 {floor}V12{axis}", 0.8)]
    shapes += [_text(14, level(tick) + 4, str(tick), size=12) for tick in ticks]
    on_the_left = {merge.left for merge in merges}
    for merge in merges:
        (x1, y1), (x2, y2), y = tips[merge.left], tips[merge.right], level(merge.height)
        tips[merge.members] = ((x1 + x2) / 2, y)
        shapes.append(_path(f"M{x1:.0f} {y1:.0f}V{y:.0f}H{x2:.0f}V{y2:.0f}", 1.6))
        # The height goes on the side of the stem that the next bar does not cover.
        height = show(merge.height)
        side = 0 if merge is merges[-1] else -1 if merge.members in on_the_left else 1
        shapes.append(_text((x1 + x2) / 2 + side * (4 + 4 * len(height)), y - 4, height, size=13))
    bars = [f"{braces(m.left)} joins {braces(m.right)} at {show(m.height)}." for m in merges]
    alt = f"A dendrogram with leaves {', '.join(leaves)} from left to right. {' '.join(bars)}"
    return _figure(width, floor + 24, shapes, alt)


def scatter(points: Mapping[str, Sequence[int]], size: int) -> Figure:
    """Named points on a square grid that runs from 0 to `size`."""
    step, left = 20, 24
    floor = 18 + step * size
    ticks = range(size + 1)
    grid = "".join(
        f"M{left + step * t} 18V{floor}M{left} {floor - step * t}h{step * size}" for t in ticks
    )
    shapes = [f'<g opacity=".35">{_path(grid, 0.6)}</g>']
    shapes += [_text(left + step * t, floor + 17, str(t), size=12) for t in ticks]
    shapes += [_text(10, floor - step * t + 4, str(t), size=12) for t in ticks]
    for name, (x, y) in points.items():
        shapes.append(f'<circle cx="{left + step * x}" cy="{floor - step * y}" r="3.5"/>')
        shapes.append(_text(left + step * x + 9, floor - step * y - 5, name))
    places = ", ".join(f"{name} at ({x}, {y})" for name, (x, y) in points.items())
    return _figure(left + step * size + 20, floor + 22, shapes, f"Points on a grid: {places}.")


def _path(steps: str, width: float) -> str:
    return f'<path d="{steps}" fill="none" stroke="currentColor" stroke-width="{width}"/>'


def _text(x: float, y: float, text: str, size: int = 15) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}">{escape(text)}</text>'


def _figure(width: int, height: int, shapes: Sequence[str], alt: str) -> Figure:
    return Figure(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" fill="currentColor" text-anchor="middle">'
        f"{''.join(shapes)}</svg>",
        alt,
    )
