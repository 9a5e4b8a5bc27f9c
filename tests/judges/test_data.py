"""The datasets load with one call, and hold what their README says."""

import numpy as np
import pytest

from dendrolab import data
from dendrolab.paths import shipped


def counts(values):
    return dict(zip(*np.unique(values, return_counts=True), strict=True))


def test_penguins():
    penguins = data.penguins()
    assert penguins.X.shape == (342, len(penguins.features)) == (342, 4)
    assert counts(penguins.species) == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert (penguins.X > 0).all()


def test_blood_cells():
    cells = data.blood_cells()
    assert cells.X.shape == (120, len(set(cells.genes))) == (120, 40)
    assert list(counts(cells.cell_types).values()) == [30] * 4
    # Correlation distance is undefined for a constant cell or gene.
    assert (cells.X.std(axis=0) > 0).all() and (cells.X.std(axis=1) > 0).all()


def test_airports():
    airports = data.airports()
    assert len(airports.X) == len(set(airports.codes)) == len(airports.names) == 3061
    assert len(set(airports.states)) == 49
    assert ((airports.X > [-125, 24]) & (airports.X < [-66, 50])).all()


def test_coins():
    image = data.coins().image
    assert image.shape == (75, 96)
    assert 0 <= image.min() < image.max() <= 255


def test_the_made_up_sets():
    centres = data.three_blobs().reshape(3, 20, 2).mean(axis=1)
    assert centres == pytest.approx(np.array([[2, 0], [-2, 0], [0, 2]]), abs=0.25)
    assert data.bridge().shape == (30, 2)


def test_changing_a_result_does_not_change_the_next():
    data.penguins().X[:] = 0
    assert data.penguins().X.all()


def test_the_files_are_small_and_each_is_credited():
    folder = shipped("datasets")
    files, readme = list(folder.glob("*.csv")), (folder / "README.md").read_text(encoding="utf-8")
    assert len(files) == 5
    assert sum(file.stat().st_size for file in files) < 2_000_000
    assert all(f"## {file.name}" in readme for file in files)
