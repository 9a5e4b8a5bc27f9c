"""`pytest --submission FILE`. pytest loads this for every project, so it imports little."""

from pathlib import Path

import pytest

from dendrolab.errors import UserError


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("dendrograder").addoption
    add("--submission", type=Path, metavar="FILE", help="run the hidden tests on this notebook")
    add("--unconfined", action="store_true", help="let its code use your files and network")


def pytest_configure(config: pytest.Config) -> None:
    if submission := config.getoption("--submission"):
        from dendrograder.commands.under_pytest import HiddenTests

        try:
            tests = HiddenTests(submission, confined=not config.getoption("--unconfined"))
        except UserError as refusal:
            raise pytest.UsageError(str(refusal)) from None
        config.add_cleanup(tests.close)
        config.pluginmanager.register(tests)
