"""The practice page in a real browser, at the size of a small phone."""

import pytest

import own_kind
from dendrolab.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture
def open_page(new_page, tmp_path):
    def open_page(*arguments):
        file = tmp_path / "practice.html"
        assert main(["practice", *arguments, "--out", str(file)]) == 0
        page = new_page(360, 700)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.goto(file.as_uri())
        return page

    requests, errors = [], []
    yield open_page
    assert not errors and len(set(requests)) == 1


def press(page, name):
    page.get_by_role("button", name=name).click()


def answer(page, wrongly=False):
    """Fill in every part and check it. Returns the reasons that the mistakes should get."""
    reasons = []
    for i, part in enumerate(page.evaluate("document.querySelector('[data-kinds]').problem.parts")):
        value = part["answer"]
        if wrongly and part["mistakes"]:
            value, reason = part["mistakes"][0]
            reasons.append(f"✗ Not right. {reason}")
        if part["options"]:
            page.locator(".part").nth(i).get_by_label(value, exact=True).check()
        else:
            page.locator(f"[name=part{i}]").fill(str(value))
    press(page, "Check")
    return reasons


def test_every_kind_fits_a_phone_and_takes_its_own_answers(open_page, monkeypatch):
    monkeypatch.setattr("dendrolab.questions.widget.IN_A_PAGE", 1)
    page = open_page()
    titles = set()
    while (title := page.locator("h2").inner_text()) not in titles:
        titles.add(title)
        answer(page)
        assert page.get_by_role("status").inner_text() == "Every part is right."
        assert page.locator(".given").evaluate("e => e.scrollWidth <= e.clientWidth"), title
        press(page, "Next")
    assert f"{len(titles)} of {len(titles)} right" in page.locator(".progress").inner_text()
    assert len(titles) >= 12


def test_a_mistake_is_named_and_its_kind_comes_back(open_page):
    page = open_page("06_cutting", "04_ward")
    press(page, "Next")
    title, given = page.locator("h2").inner_text(), page.locator(".given").inner_html()
    reasons = answer(page, wrongly=True)
    assert reasons and page.locator(".verdict.wrong").all_inner_texts() == reasons
    answer(page)  # a second try does not clear it
    for _ in range(3):
        press(page, "Next")
    assert page.locator("h2").inner_text() == title
    assert page.locator(".given").inner_html() != given
    page.reload()
    assert page.locator("h2").inner_text() == title
    answer(page)
    assert "To come back" not in page.locator(".progress").inner_text()


def test_numbers_as_people_type_them_and_text_stays_text(open_page):
    page = open_page("awkward", "--add", own_kind.__file__)
    # As JupyterLab does.
    page.evaluate("addEventListener('keydown', e => e.key === 'Enter' && e.preventDefault(), true)")
    for typed, state in [
        *[(text, "right") for text in ["-0.125", " −1/8 ", "-,13", "-0.12"]],
        *[(text, "wrong") for text in ["0.125", "-0.1", "2"]],
        *[(text, "blank") for text in ["", "1/0", "one", "1 2"]],
    ]:
        page.locator("[name=part0]").fill(typed)
        page.keyboard.press("Enter")
        assert page.locator("#part0-verdict").get_attribute("class") == f"verdict {state}", typed
    assert page.locator(".solution").is_hidden()
    press(page, "Solution")
    for place in (".given p", ".given th", ".given pre", ".typed", "fieldset", ".steps"):
        assert own_kind.AWKWARD in page.locator(place).first.inner_text()
