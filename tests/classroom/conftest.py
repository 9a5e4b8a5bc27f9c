import pytest

from fake_course import JobRunner


@pytest.fixture
def desk(tmp_path):
    return JobRunner(tmp_path)
