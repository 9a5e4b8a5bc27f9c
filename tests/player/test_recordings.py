"""The recorded runs of SLINK and the chain."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from dendrograder.course.faster import recordings, reference
from dendrolab.judges.meters import Rows
from dendrolab.player import replay
from dendrolab.player.recordings import load_recording
from dendrolab.player.still import still


def test_the_shipped_recordings_are_up_to_date():
    for name, recording in recordings.all_recordings().items():
        assert load_recording(name) == recording


@pytest.mark.parametrize("seed", range(10))
def test_slink_ends_on_the_right_pointers(seed):
    line = np.random.default_rng(seed).choice(99, 7, replace=False)
    *_, last = recordings.slink_frames(line.tolist())
    pointer, height = reference.slink(7, Rows(line[:, None]))
    assert [[float(cell) for cell in row[1:-1]] for row in last.table[2:4]] == [
        pointer[:-1],
        height[:-1],
    ]


@pytest.mark.parametrize("points", [recordings.TRAIL, recordings.UNSORTED])
def test_the_chain_ends_on_scipys_tree(points):
    *_, last = recordings.chain_frames(points)
    Z = np.array([row.strip("[]").split(", ") for _, row in last.table[1:]], dtype=float)
    Z[:, :2].sort()
    assert np.allclose(Z, linkage(points, "complete"), atol=0.005)


def test_without_scripts_a_recording_is_told_in_words(capsys):
    replay("slink")
    sentence = "the offer to point 3 falls from 13 to 10"
    assert sentence in capsys.readouterr().out and sentence in still(load_recording("slink"))


def test_an_unknown_recording_is_named():
    with pytest.raises(ValueError, match=r"nn_chain_unsorted.*not 'chain'"):
        replay("chain")
