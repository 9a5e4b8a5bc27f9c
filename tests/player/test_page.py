"""The player as a standalone page, in headless Chromium."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from dendrolab import data
from dendrolab.player import demos, markup, save
from dendrolab.player.recordings import load_recording

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

LINE = [0, 2, 7, 13]
COLOURS = "nodes => nodes.map(node => node.style.getPropertyValue('--own'))"
# Each text that is drawn, with its edges less half a pixel, which is the browser's rounding.
TEXTS = """nodes => nodes.flatMap(node => {
    const { left, right, top, bottom, width } = node.getBoundingClientRect();
    return width ? [[node.textContent, left + .5, right - .5, top + .5, bottom - .5]] : [];
})"""


@pytest.fixture
def page(new_page):
    """A page that must raise no error, and ask for nothing but its own file."""
    page = new_page(1280, 720)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def show(page, tmp_path):
    def show(*arguments, **options):
        save(tmp_path / "player.html", *arguments, **options)
        page.goto((tmp_path / "player.html").as_uri())
        expect(page.locator(".player")).to_be_focused()
        return page.locator(".player")

    return show


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def go(player, step):
    player.locator("input").fill(str(step))
    at(player, step)


def at(player, step):
    """Wait for a step. The player draws all of it as it moves the slider."""
    expect(player.locator("input")).to_have_value(str(step))


def blobs(n):
    return np.random.default_rng(0).normal(size=(n, 2)) + np.resize([0, 0, 6, 1, 3, 6], (n, 2))


def point_colours(player):
    return player.locator(".point:has(title)").evaluate_all(COLOURS)


def test_a_merge_takes_three_steps_each_way(page, show):
    player = show(LINE)

    def state():
        tree_starts = player.locator(".grid").first.bounding_box()["x"]
        in_tree = player.locator(".box").bounding_box()["x"] >= tree_starts
        made = player.locator(".arch.made").count()
        return player.locator(".ring").count(), in_tree, made, point_colours(player)[1] != "gray"

    states = {1: (2, False, 0, False), 2: (2, True, 0, False), 3: (0, True, 1, True)}
    for step in (1, 2, 3):
        press(page, "ArrowRight")
        at(player, step)
        assert state() == states[step]
    for step in (2, 1):
        player.get_by_label("Step back").click()
        at(player, step)
        assert state() == states[step]


def test_it_plays_pauses_and_stops_at_the_cut(page, show):
    page.clock.install(time="2030-01-01")
    player = show(LINE)
    page.clock.pause_at("2030-01-02")
    press(page, "Space")
    page.clock.run_for(3000)
    press(page, "Space")
    page.clock.run_for(9000)
    at(player, 3)
    player.get_by_label("Speed").select_option("20")
    player.get_by_label("Play").click()
    page.clock.run_for(1000)
    at(player, 10)
    expect(player.get_by_label("Play")).to_have_count(1)
    go(player, 4)
    expect(player.locator(".says")).to_contain_text("runner-up is {7} and {13}")


def test_clusters_recolour_while_the_cut_is_dragged(page, show):
    player = show([0, 1, 10, 12, 30, 33], cut=14)
    assert len(set(point_colours(player))) == 2
    line, floor = (player.locator(s).last.bounding_box() for s in (".blade rect", ".reach"))
    top, bottom = line["y"] + line["height"] / 2, floor["y"] + floor["height"]
    page.mouse.move(line["x"] + 200, top)
    page.mouse.down()
    page.mouse.move(line["x"] + 200, bottom - (bottom - top) * 6 / 14)
    expect(player.locator(".says")).to_contain_text("3 clusters")
    assert len(set(point_colours(player))) == 3
    page.mouse.up()
    page.mouse.move(line["x"] + 200, top)
    assert float(player.locator(".cut").get_attribute("aria-valuenow")) == pytest.approx(6, abs=0.1)
    for key, words in [("ArrowDown", "4 clusters"), ("ArrowUp", "3 clusters"), ("Home", "Each")]:
        press(page, key)
        expect(player.locator(".says")).to_contain_text(words)
    press(page, "ArrowRight")
    at(player, 1)


def test_a_cut_exactly_at_a_height_includes_that_merge(show):
    expect(show(LINE, cut=5).locator(".says")).to_contain_text("2 clusters, of sizes 3 and 1")


def test_two_linkages_step_together_and_cut_apart(page, show):
    player = show(LINE, ("single", "complete"))
    go(player, 4)
    expect(player.locator(".box")).to_have_text(["5", "6"])
    press(page, "End")
    player.locator(".cut").last.press("ArrowDown")
    expect(player.locator(".says")).to_contain_text(["2 clusters", "3 clusters"])


@pytest.mark.parametrize(
    ("methods", "shared"),
    [(("single", "complete"), True), (("average", "single"), True), (("single", "ward"), False)],
)
def test_linkages_share_a_height_axis_unless_one_is_ward(show, methods, shared):
    lanes = show(demos.BRIDGE, methods, cut=1).locator("section").all()
    ticks = [lane.locator(".tick").all_text_contents() for lane in lanes]
    cuts = [lane.locator(".blade").get_attribute("transform") for lane in lanes]
    assert (ticks[0] == ticks[1], cuts[0] == cuts[1]) == (shared, shared)


@pytest.mark.parametrize(
    ("X", "method", "names"),
    [
        (blobs(30), "single", None),
        (blobs(40), ("single", "complete"), None),
        (blobs(40), "average", [f"WWW {i}" for i in range(40)]),
        (np.arange(30) ** 2, "single", None),
        (blobs(30).round() // 3, "average", None),
        (blobs(200), "complete", None),
        (np.random.default_rng(0).uniform(size=(250, 2)) * [2.7, 1], ("average", "ward"), None),
    ],
    ids=["30", "side by side", "wide names", "line", "repeated", "200", "full"],
)
def test_labels_never_overlap_and_include_those_in_the_sentence(show, X, method, names):
    player = show(X, method, names=names)
    n = len(X)
    rows = [0, n // 2, 3 * n // 4, n - 3]
    for step in [0, *(3 * row + phase for row in rows for phase in (1, 2, 3)), 3 * n - 2]:
        go(player, step)
        for lane in player.locator("section").all():
            drawn = lane.locator(".name:not(.box *), .box rect").evaluate_all(TEXTS)
            for (a, left, right, top, bottom), (b, *edges) in combinations(drawn, 2):
                across = min(right, edges[1]) > max(left, edges[0])
                assert not (across and min(bottom, edges[3]) > max(top, edges[2])), (step, a, b)
            labels = [name for text, *_ in drawn for name in text.split(", ")]
            for cluster in re.findall(r"{(.*?)(?: and \d+ more)?}", lane.inner_text()):
                for name in cluster.split(", "):
                    assert labels.count(name) >= 2, f"{name} needs a point and a leaf at {step}"


def test_the_demos_label_every_point_and_leaf(page, tmp_path):
    demos.write_page(tmp_path / "demos.html")
    page.goto((tmp_path / "demos.html").as_uri())
    for demo, player in zip(demos.DEMOS, page.locator(".player").all(), strict=True):
        for step in (0, 19):
            go(player, step)
            count = 2 * len(demo.points) * len(demo.methods)
            expect(player.locator(".name:not(.box *)")).to_have_count(count)


def test_a_wrong_merge_among_many_points_is_labelled(page, show):
    player = show(blobs(100), Z=[[7, 8, 1, 2]])
    press(page, "End")
    expect(player.locator(".says.wrong")).to_contain_text("joins {7} and {8}")
    named = re.findall(r"{(\d+)}", player.locator(".says").inner_text())
    assert sorted(player.locator(".name:not(.box *)").all_text_contents()) == sorted(2 * named)


def test_a_wrong_tree_ends_on_its_mistake(page, show):
    player = show(LINE, Z=[[0, 1, 2, 2], [2, 3, 6, 2], [4, 5, 5, 4]])
    press(page, "End")
    expect(player.locator(".says.wrong")).to_contain_text("Merge 2 joins {7} and {13}")
    counts = [player.locator(s).count() for s in (".mistaken", ".closest", ".arch.made")]
    assert counts == [2, 2, 1] and player.locator(".cut").is_hidden()


def test_names_stay_text(page, show):
    names = ["</script><b>x", "' a='1", '"&amp;$x$', "<!--<script>"]
    player = show(LINE, names=names, title="<b>$body")
    press(page, "ArrowRight")
    at(player, 1)
    assert player.locator(".point title").all_text_contents() == names
    assert names[0] in player.locator(".says").text_content()
    assert (page.title(), page.locator("b").all_text_contents()) == ("<b>$body", ["Single linkage"])


@pytest.mark.parametrize(
    "X",
    [
        [[3, 3], [3, 3]],
        [[0, 0, 1], [0, 0, 2], [0, 0, 5]],
        [1e-9, 3e-9, 3e-9, 8e-9],
        [[0, 1e12], [0, 3e12], [0, 9e12]],
        np.random.default_rng(0).normal(size=(250, 2)),
    ],
    ids=["same", "same in the plane", "tiny", "huge", "most"],
)
def test_awkward_points_draw_at_every_stage(page, show, X):
    player = show(X, ("average", "ward"))
    last = 3 * len(X) - 2
    keys = ["ArrowRight", "End", "ArrowDown", "ArrowUp", *["ArrowLeft"] * 3]
    for key, step in zip(keys, [1, last, last, last, last - 1, last - 2, last - 3], strict=True):
        press(page, key)
        at(player, step)
        assert not player.evaluate("player => /NaN|Infinity|undefined/.test(player.innerHTML)")
    assert player.locator(".ring").count() == 4


def test_it_follows_the_colour_scheme_and_the_button(page, show):
    player = show(LINE)
    expect(player).to_have_css("color", "rgb(0, 0, 0)")
    page.emulate_media(color_scheme="dark")
    expect(player).to_have_css("color", "rgb(255, 255, 255)")
    page.get_by_text("Light / dark").click()
    expect(player).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_six_demos_share_a_page_without_interfering(page, tmp_path):
    demos.write_page(tmp_path / "demos.html")
    page.goto((tmp_path / "demos.html").as_uri())
    says = page.locator(".says")
    claims = ["Each of the 12", "4, 4 and 4", "13 and 1", "13 and 1", "7 and 7", "4, 4 and 4"]
    expect(says).to_contain_text([*claims, "5 clusters"])
    before = says.all_text_contents()
    page.get_by_role("link", name="A lower cut").click()
    expect(page.locator(".player").last).to_be_focused()
    press(page, "ArrowUp")
    expect(says.last).to_contain_text("4 clusters")
    assert says.all_text_contents()[:-1] == before[:-1]


@pytest.mark.parametrize(
    ("X", "method"),
    [(demos.BRIDGE, "single"), (data.penguins().X[:200, :2], "complete")],
    ids=["bridge", "penguins"],
)
def test_the_keys_take_the_cut_through_every_height_and_no_tie_is_split(show, X, method):
    heights = linkage(X, method)[:, 2].round(9)
    sentences = show(X, method, cut=heights[-1] + 0.01).evaluate(
        """(player, presses) => Array.from({ length: presses }, () => {
            player.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
            return player.querySelector(".says").textContent;
        })""",
        len({0, *heights}) - 1,
    )
    said = [re.match(r"A cut at (\S+) leaves (\d+)", sentence).groups() for sentence in sentences]
    left = [len(X) - sum(heights <= height) for height in sorted({0, *heights})[-2::-1]]
    assert [int(count) for _, count in said] == left
    assert [len(X) - sum(heights <= float(height)) for height, _ in said] == left


def test_a_cut_at_a_height_that_rounding_raised_includes_that_merge(show):
    expect(show([0.1, 0.4, 2], cut=0.3).locator(".says")).to_contain_text("0.3 leaves 2 clusters")


def test_the_handle_covers_no_axis_number(show):
    player = show(LINE, cut=4.1)
    handle = player.locator(".blade rect").bounding_box()
    ticks = player.locator(".tick").evaluate_all(TEXTS)
    assert [text for text, *_ in ticks] == ["0", "2", "6"]
    assert all(
        low < handle["y"] or high > handle["y"] + handle["height"] for *_, high, low in ticks
    )
    go(player, 0)
    assert len(player.locator(".tick").evaluate_all(TEXTS)) == 4


@pytest.mark.parametrize(("width", "height"), [(320, 640), (390, 844), (700, 900), (844, 390)])
def test_on_a_small_screen_all_text_can_be_read(page, tmp_path, width, height):
    scenes = [demo.scene() for demo in demos.DEMOS[2:5]] + [load_recording("slink")]
    markup.write(tmp_path / "all.html", "All", "".join(map(markup.element, scenes)))
    page.set_viewport_size({"width": width, "height": height})
    page.goto((tmp_path / "all.html").as_uri())
    for player in page.locator(".player").all():
        go(player, 28)
        sizes = player.locator("text").evaluate_all(
            """all => all.filter(text => text.getBBox().width).map(text =>
                parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a
            )"""
        )
        assert min(sizes) >= 11
    assert page.locator(".says").evaluate_all(
        "all => all.every(p => p.scrollHeight <= p.clientHeight)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_player_keeps_its_place_when_the_window_narrows(page, show):
    player = show(LINE, cut=3)
    page.set_viewport_size({"width": 390, "height": 844})
    expect(player.locator("section svg")).to_have_attribute("viewBox", re.compile(r"0 0 3\d\d "))
    press(page, "ArrowUp")
    expect(player.locator(".says")).to_contain_text("2 clusters")


def test_long_names_leave_the_tree_its_height_and_keep_their_ends(show):
    player = show(
        blobs(12), ("single", "ward"), names=[f"{'W' * 20} {i}" for i in range(12)], cut=1
    )
    assert player.locator(".reach").first.bounding_box()["height"] > 120
    assert len(set(player.locator("section").first.locator(".turned").all_text_contents())) == 12


def test_the_keys_go_to_the_demo_in_sight(page, tmp_path):
    demos.write_page(tmp_path / "demos.html")
    page.goto((tmp_path / "demos.html").as_uri())
    players = page.locator(".player")
    press(page, "ArrowRight")
    at(players.first, 1)
    page.locator("#demo-3").evaluate("demo => demo.scrollIntoView()")
    press(page, "Home", "ArrowRight", "ArrowRight")
    at(players.nth(2), 2)
    at(players.first, 1)


def test_the_keys_stay_with_the_player_after_a_control_is_clicked(page, show):
    player = show(LINE, cut=3)
    speed = player.get_by_label("Speed")
    speed.focus()
    speed.select_option("2")
    press(page, "ArrowUp")
    expect(player.locator(".says")).to_contain_text("2 clusters")
    page.get_by_text("Light / dark").click()
    press(page, "Space")
    expect(player).to_be_focused()
    expect(player).to_have_css("color", "rgb(255, 255, 255)")
    expect(speed).to_have_value("2")


def test_the_speed_can_be_set_with_keys_alone(page, show):
    player = show(LINE)
    player.locator("input").focus()
    press(page, "Tab", "ArrowDown", "ArrowRight")
    at(player, 1)
    expect(player.get_by_label("Speed")).to_have_value("2")


def test_each_panel_is_described_at_every_step(show):
    player = show(LINE)
    go(player, 6)
    points, tree = (image.get_attribute("aria-label") for image in player.get_by_role("img").all())
    assert points == "4 points in 2 clusters: {13} and {0, 2, 7}."
    assert tree.startswith("A dendrogram with 2 merges. Heights: 2 and 5.")


@pytest.mark.parametrize("name", ["slink", "nn_chain", "nn_chain_unsorted"])
def test_a_recording_shows_every_frame(page, tmp_path, name):
    recording = load_recording(name)
    markup.write(tmp_path / "run.html", name, markup.element(recording))
    page.goto((tmp_path / "run.html").as_uri())
    for frame in recording.frames:
        expect(page.locator(".says")).to_have_text(frame.says)
        shown = page.locator(".player").evaluate(
            """player => [player.querySelectorAll(".arrow").length, /NaN/.test(player.innerHTML),
                [...player.querySelector("table").rows].map(row =>
                    [...row.cells].map(cell => cell.textContent))]"""
        )
        assert shown == [len(frame.arrows), False, frame.table]
        press(page, "ArrowRight")
