"""A figure that a notebook shows together with its text alternative."""

from base64 import b64encode
from html import escape
from io import BytesIO

from matplotlib.figure import Figure, FigureBase

from dendrolab.draw.words import description


def show_with_description(figure: FigureBase) -> None:
    """The figure may come from `plt.subplots`, and IPython asks only its class how to show it."""
    if type(figure) is Figure:
        figure.__class__ = DescribedFigure


class DescribedFigure(Figure):
    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        file = BytesIO()
        self.savefig(file, format="png", bbox_inches="tight")
        png, text = b64encode(file.getvalue()).decode(), description(self)
        # JupyterLab gives a bare PNG no alt attribute. An export to PDF needs the bare PNG.
        html = f'<img src="data:image/png;base64,{png}" alt="{escape(text)}">'
        formats = {"text/html": html, "image/png": png, "text/plain": text}
        publish_display_data(formats, {"image/png": {"alt": text}})  # type: ignore[no-untyped-call]
