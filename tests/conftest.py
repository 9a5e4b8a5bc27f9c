import os
import shutil

import pytest

# The same private examples on every run, here and in the commands that tests start.
os.environ.setdefault("DENDROGRADER_SEED", "1")


@pytest.fixture
def desk(tmp_path):
    from fake_course import Instructor

    return Instructor(tmp_path)


PATIENCE = 120_000  # milliseconds: only a failing test waits this long


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def new_page(browser):
    def new_page(width, height):
        page = browser.new_page(
            viewport={"width": width, "height": height}, reduced_motion="reduce"
        )
        page.set_default_timeout(PATIENCE)
        return page

    return new_page
