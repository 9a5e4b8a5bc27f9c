"""Hidden tests under plain pytest. pytest loads this for every project, so it imports little."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from dendrolab.errors import UserError


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("dendrograder").addoption
    add("--submission", type=Path, metavar="FILE", help="run the hidden tests on this notebook")
    add("--unconfined", action="store_true", help="let its code use your files and network")


def pytest_configure(config: pytest.Config) -> None:
    if file := config.getoption("--submission"):
        from dendrograder.commands.under_pytest import SubmissionTests

        with _usage_errors():
            tests = SubmissionTests(file, confined=not config.getoption("--unconfined"))
        config.pluginmanager.register(tests)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """A hidden test file is run on its lesson's solution notebook."""
    folders = module_path.parts[-4:-1]
    if "hidden_tests" not in folders and folders[:2] != ("dendrograder", "course"):
        return None
    if b"dendrograder" not in module_path.read_bytes():  # another project's hidden_tests
        return None
    from dendrograder.commands.under_pytest import solution_tests

    with _usage_errors():
        return solution_tests(module_path, parent)


@contextmanager
def _usage_errors() -> Iterator[None]:
    try:
        yield
    except UserError as refusal:
        raise pytest.UsageError(str(refusal)) from None
