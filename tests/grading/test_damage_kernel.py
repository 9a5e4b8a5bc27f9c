"""Rarer damage, through the command line. Only two quick exercises count, to save time."""

import subprocess
import sys

import pytest

from damage_kernel import KERNEL
from damaged_class import FILE, grade, hand_in

pytestmark = pytest.mark.slow

SETTINGS = """
skip = ["cluster_distance", "closest_pair", "naive_linkage"]
[limits]
seconds = 0.25
"""


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    works = {name: case.work for name, case in KERNEL.items()}
    return grade(tmp_path_factory.mktemp("kernel"), works, SETTINGS)


@pytest.mark.parametrize("student", KERNEL)
def test_only_what_is_wrong_loses_marks(marks, student):
    marks.assert_as_expected(student, KERNEL[student])


@pytest.mark.parametrize("student", ["answer_made_by_exec", "helper_name_reused_for_a_loop"])
def test_the_self_check_gives_the_same_second_tries(tmp_path, student):
    hand_in(KERNEL[student].work, tmp_path)
    command = [sys.executable, "-m", "dendrolab", "check", tmp_path / FILE]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
