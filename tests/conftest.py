import os

import pytest

# The same private examples on every run, here and in the commands that tests start.
os.environ.setdefault("DENDROGRADER_SEED", "1")


@pytest.fixture
def desk(tmp_path):
    from fake_course import JobRunner

    return JobRunner(tmp_path)
