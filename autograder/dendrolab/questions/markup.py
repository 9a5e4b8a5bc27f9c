"""A problem's blocks as HTML, for the widget and for learning platforms."""

from collections.abc import Callable, Iterable
from html import escape

from dendrolab.questions.records import Block, Code, Figure, Table


def to_html(blocks: Iterable[Block], picture: Callable[[Figure], str]) -> str:
    """`picture` gives the HTML for a figure, since each destination stores images its own way."""
    return "".join(_block(block, picture) for block in blocks)


def image(figure: Figure, source: str) -> str:
    return f'<p><img src="{escape(source)}" alt="{escape(figure.alt)}"></p>'


def _block(block: Block, picture: Callable[[Figure], str]) -> str:
    match block:
        case Table():
            return _table(block)
        case Code():
            return f"<pre>{escape(block.text)}</pre>"
        case Figure():
            return picture(block)
        case _:
            return f"<p>{escape(block)}</p>"


def _table(table: Table) -> str:
    head, *body = ([escape(cell) for cell in row] for row in table.cells)
    rows = ["".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in head)]
    for first, *others in body:
        rows.append(f'<th scope="row">{first}</th>' + "".join(f"<td>{c}</td>" for c in others))
    # Attributes and not a style sheet, which learning platforms would remove.
    return (
        '<table border="1" cellpadding="6" style="border-collapse:collapse;text-align:center">'
        f"<tr>{'</tr><tr>'.join(rows)}</tr></table>"
    )
