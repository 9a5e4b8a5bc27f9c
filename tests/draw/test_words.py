"""Text alternatives."""

import pytest
from matplotlib.figure import Figure

from dendrolab import draw
from dendrolab.draw.words import description

TREE = [[0, 1, 2, 2], [2, 3, 3, 2], [4, 5, 7, 4]]


@pytest.mark.parametrize(
    ("picture", "arguments", "options", "says"),
    [
        (draw.points, [[0, 2, 9], [5, 5, -1]], {}, "1 cluster: {0, 2}. Noise: 1 point."),
        (draw.points, [[[0, 1], [2, 3]]], {"names": "ab"}, "a at (0, 1) and b at (2, 3)"),
        (draw.points, [range(40), ["low"] * 30 + ["high"] * 10], {}, "high with 10 points around"),
        (draw.matrix, [[[0, 4], [4, 0]]], {"names": "ab"}, "Row a: 0, 4. Row b: 4, 0."),
        (draw.dendrogram, [TREE], {"names": "abcd"}, "{c} with {d} at 3; {a, b} with {c, d} at 7"),
        (draw.dendrogram, [TREE], {"cut": 2.5}, "leaves 3 clusters, with 2, 1 and 1 points"),
        (draw.dendrogram, [[[0, 1, 8, 2], [2, 3, 7, 3]]], {}, "Inversions: merge 2."),
        (draw.spanning_tree, [[0, 7], [(0, 1, 7)], [0, 1]], {}, "clusters: 0 to 1 of length 7"),
    ],
)
def test_a_picture_says_what_it_shows(picture, arguments, options, says):
    figure = Figure()
    picture(*arguments, **options, title="$5 each", ax=figure.add_subplot())
    assert description(figure).startswith("$5 each. ")
    assert says in description(figure)


def test_a_notebook_gets_the_words_as_escaped_alt_text(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.publish_display_data", lambda *both: shown.extend(both))
    figure = Figure(figsize=(1, 1))
    draw.describe(figure.add_subplot(), 'A "<b>" tag.')
    figure._ipython_display_()
    formats, metadata = shown
    assert formats["text/html"].endswith(' alt="A &quot;&lt;b&gt;&quot; tag.">')
    assert formats["text/plain"] == metadata["image/png"]["alt"] == 'A "<b>" tag.'
