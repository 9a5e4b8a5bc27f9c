"""The marking app and the reports, in Chromium."""

import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from dendrograder.intake.submissions import Student
from dendrograder.reports.refresh import refresh
from fake_course import work

pytestmark = pytest.mark.slow
api = pytest.importorskip("playwright.sync_api")
PATIENCE = 120_000  # milliseconds: only a failing test waits this long
ESSAY = "<script>document.title = 1</script> **So** $x_1^2$ and $$y$$"
NAMES = ["Émile", "ليلى", "Cy", "Di"]
CLASS = [
    replace(work(f"s{n} #?", essay=f"{ESSAY} {n}", add=n / 2), student=Student(f"s{n} #?", name))
    for n, name in enumerate(NAMES)
]


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("no chromium on PATH")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 680}) as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@pytest.fixture
def serve(desk, page):
    servers = []

    def serve(*options):
        command = [sys.executable, "-m", "dendrograder", "mark", desk.out, "--no-browser", *options]
        servers.append(server := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        server.stdout.readline()
        page.goto(server.stdout.readline().strip())
        return server

    yield serve
    for server in servers:
        server.kill()
        server.communicate()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("body:not([aria-busy])")


def essays(desk):
    return sorted(row["essay"] for row in desk.table("grades.csv"))


def test_marking_by_keyboard_through_to_the_reports(desk, page, serve):
    desk.grade(*CLASS)
    server = serve("--as", "Ada")
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    press(page, "Enter")
    for part in (
        page.get_by_label("Model answer"),
        page.locator("#rubric"),
        page.locator("msubsup"),
    ):
        api.expect(part).to_be_in_viewport()
    assert not any(name in page.inner_text("body") for name in NAMES)
    press(page, "n")
    assert any(name in page.inner_text("body") for name in NAMES)
    press(page, "1", "c")
    page.keyboard.type("Say why 2.")
    press(page, "Enter", "a", "q", "Enter", "0", "Enter", "z")
    assert page.title() == "essay, answer 3 · Marking"
    press(page, "m", "1", ".", "5", "Enter", "a", "2", "Enter", "Enter")
    page.get_by_role("button", name="Update now").click()
    page.get_by_text("The reports have every mark").wait_for()
    assert essays(desk) == ["1", "1", "1.5", "2"]
    assert desk.text("grades.csv").count("Say why 2.") == 2
    assert not problems
    press(page, "z")
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    assert essays(desk) == ["1", "1.5", "2", "pending"]


def test_what_was_confirmed_outlasts_a_kill_and_the_rest_stays_on_the_page(desk, page, serve):
    desk.grade(*CLASS)
    server = serve("--no-reports")
    press(page, "Enter", "a", "Enter")
    api.expect(page.locator("#message")).to_have_text("Saved 2 / 2.")
    server.kill()
    server.wait()
    press(page, "1", "Enter")
    api.expect(page.locator("#message")).to_contain_text("may not be saved")
    api.expect(page.locator("[name=item]").first).to_be_checked()
    refresh(desk.out)
    assert essays(desk) == ["2", *["pending"] * 3]


def test_the_class_report_keeps_its_sort_and_filter(desk, page):
    desk.grade(*CLASS, *(work(key, sort="upside down") for key in ("x", "y")))
    page.goto((desk.out / "index.html").as_uri())
    assert page.locator(".mistake summary").inner_text() == "2 students upside down"
    for _ in range(2):
        page.get_by_role("button", name="total").click()
    page.get_by_role("searchbox").fill("emile")
    page.locator("tbody a:visible").click()
    page.wait_for_url("**/one.html")
    page.go_back()
    page.reload()
    assert page.locator("tbody a:visible").all_text_contents() == ["Émile"]
    assert page.locator("tbody b").all_text_contents() == ["3.5", "3", "2.5", "2", "2", "2"]


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_every_page_is_accessible_and_fits(desk, page, serve, width, scheme):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    copies = (work(key, sort="upside down", personal={"ID": "7"}) for key in ("x", "y"))
    desk.grade(*CLASS, *copies, work("x", "two", join="pending", late=True))
    desk.type("x", "sort", mark="1", comment="Nearly")
    refresh(desk.out)
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    serve("--no-reports")
    home = page.url
    press(page, "Enter", "1", "c", "x", "Enter", "ArrowLeft")
    urls = [page.url, *((desk.out / name).as_uri() for name in ("index.html", "x/one.html"))]
    press(page, "h")
    urls.append(page.get_by_text("ID is 7").evaluate("link => link.href"))
    paths = ["", "question/one/essay/", "question/two/join/next", "students", "history", "gone"]
    for url in [*urls, *(home + path for path in [*paths, "student/one?student=x"])]:
        page.goto(url)
        faults = axe.run(page).response["violations"]
        serious = [
            (f["id"], f["nodes"][0]["html"])
            for f in faults
            if f["impact"] in ("serious", "critical")
        ]
        assert not serious, url
        assert page.evaluate("document.documentElement.scrollWidth") <= width, url
