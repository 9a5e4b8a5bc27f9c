"""Private examples and their seed, and when the stored ones are drawn again."""

import pytest

from dendrograder.authoring import stamps
from dendrograder.authoring.catalog import open_course
from dendrograder.authoring.stamps import BUILT_IN_TESTS
from dendrograder.authoring.suites import Suite
from dendrograder.exercises import Mix
from dendrograder.grading.runs import run_tests
from dendrolab.checking import stored
from dendrolab.errors import UserError

TESTS = """
from hypothesis import strategies as st
from dendrograder.exercises import Exercise, Mix
from . import wrong
from .shapes import NUMBERS

total = Exercise("total", sum, mistakes=wrong.MISTAKES)

LARGE = st.integers(0, 10**9).map(lambda n: [n] * 50)

@total.test("sums", Mix((3, st.lists(NUMBERS, min_size=2, max_size=2)), hidden=[(2, LARGE)]))
def test_total(call, numbers):
    total.verify(call, numbers)
"""
FILES = {
    "test_sums.py": TESTS,
    "wrong.py": "MISTAKES = []",
    "sizes.py": "MOST = 10**6",
    "shapes.py": "from hypothesis import strategies as st\n"
    "from .sizes import MOST\n"
    "NUMBERS = st.integers(0, MOST)",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def unseeded(monkeypatch, tmp_path):
    monkeypatch.delenv("DENDROGRADER_SEED")
    monkeypatch.chdir(tmp_path)


def test_outside_a_course_the_seed_is_the_given_one_or_random(unseeded):
    assert open_course(seed=7).seed == 7
    assert open_course().seed != open_course().seed


def test_a_course_folder_keeps_its_seed_unless_the_settings_have_one(unseeded, tmp_path):
    (tmp_path / "course.toml").write_text("seed = 0")
    kept = open_course(seed=7).seed
    assert kept not in (0, 7)
    assert open_course().seed == kept
    (tmp_path / "course.toml").write_text("seed = 5")
    assert open_course(seed=7).seed == 5


def test_a_damaged_seed_is_named(unseeded, tmp_path):
    (tmp_path / "course.toml").touch()
    open_course()
    (tmp_path / ".dendrograder/seed").write_text("<<<<<<< HEAD")
    with pytest.raises(UserError, match="seed must hold a whole number"):
        open_course()


def test_the_seed_chooses_one_example_of_each_share_and_all_the_large_ones(folder):
    (one,), (again,), (other,) = (Suite(folder, "sums", seed).drawn for seed in (1, 1, 2))
    assert one == again
    assert one[:6] == other[:6]
    assert [len(numbers) for numbers in one[6:]] == [2, 50, 50]
    assert one[6] != other[6] and one[7:] != other[7:]
    text = (folder / "drawn/sums.jsonl").read_text()
    assert len(text.splitlines()) == 1 + 6
    assert not any(stored.dumps(numbers) in text for numbers in one[6:])


def test_a_table_of_everything_public_earns_nothing(folder):
    public, private = Suite(folder, "sums", seed=0), Suite(folder, "sums", seed=738104592)
    table = {tuple(numbers): sum(numbers) for numbers in public.drawn[0]}
    for suite, share in [(public, 1), (private, 0)]:
        exercise = suite.exercises["total"]
        with suite.answers(exercise, lambda numbers: table.get(tuple(numbers), -1)) as answers:
            assert run_tests(suite, exercise, answers).share == share


@pytest.mark.slow
@pytest.mark.parametrize("name", open_course().exercise_ids)
def test_every_part_of_the_course_has_examples_that_no_file_holds(name):
    suite = Suite(BUILT_IN_TESTS, name, seed=3)
    for exercise in suite.exercises.values():
        for part in exercise.parts:
            key = exercise.id, part.title
            private = set(map(stored.dumps, suite.examples(exercise, part)))
            for kind in ("visible", "public"):
                private -= set(suite.stored_examples[(*key, kind)])
            assert private or not isinstance(part.draws, Mix), key


@pytest.mark.parametrize(
    ("file", "old", "new", "drawn_again"),
    [
        ("sizes.py", "10**6", "10**5", True),
        ("shapes.py", "(0,", "(1,", True),
        ("test_sums.py", "min_size=2", "min_size=1", True),
        ("test_sums.py", "* 50", "* 60", True),
        ("test_sums.py", "total.verify(call, numbers)", "assert call('total', numbers)", False),
        ("wrong.py", "[]", "()", False),
    ],
)
def test_what_a_change_makes_stale(folder, file, old, new, drawn_again):
    test = folder / "test_sums.py"
    tests, strategies = stamps.of_tests(test, folder), stamps.of_strategies(test, folder)
    (folder / file).write_text(FILES[file].replace(old, new))
    assert stamps.of_tests(test, folder) != tests
    assert (stamps.of_strategies(test, folder) != strategies) == drawn_again
