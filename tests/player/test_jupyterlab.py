"""The player inside a real JupyterLab, served on loopback."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from dendrolab.player import markup
from dendrolab.player.scenes import make_scene

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

STARTUP_SECONDS = 180
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
CELLS = [
    "from contextlib import nullcontext\nfrom dendrolab import play\nplay([0, 2, 7, 13])",
    "with nullcontext():\n"
    "    play([[0, 0], [2, 0], [0, 3], [6, 5]], ('single', 'ward'), names=['$x$', *'bcd'])\n"
    "    print('after the player')",
]


@pytest.fixture(scope="module")
def lab(new_page, tmp_path_factory):
    """Opens a notebook in a JupyterLab that has its own settings and trusts nothing yet."""
    home = tmp_path_factory.mktemp("lab")
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    # An autosave could pass for the test's Ctrl+S.
    settings = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/docmanager-extension"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text('{"autosave": false}')
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        f"--IdentityProvider.token={secrets.token_hex()}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=home,
        env=os.environ | {name: str(home / name) for name in folders},
    )

    def open_notebook(name, cells):
        nbformat.write(new_notebook(cells=cells, metadata=KERNEL), home / name)
        page = new_page(1280, 1500)
        # In a shared workspace, JupyterLab may also restore another test's notebook.
        workspace = name.removesuffix(".ipynb")
        page.goto(f"{info['url']}doc/workspaces/{workspace}/tree/{name}?token={info['token']}")
        wait_until_ready(page)
        return page

    try:
        info = wait_for_address(server, home / "JUPYTER_RUNTIME_DIR")
        yield open_notebook
    finally:
        server.terminate()
        server.wait()


def wait_for_address(server, runtime):
    deadline = time.monotonic() + STARTUP_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        # The server writes this page just after the file that holds its address,
        # and only then listens.
        if any(runtime.glob("jpserver-*-open.html")):
            info = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", info["port"])):
                return info
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start")


def wait_until_ready(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate("async () => { await jupyterapp.restored; }")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)


def command(page, name, **arguments):
    page.evaluate("async (c) => { await jupyterapp.commands.execute(...c); }", [name, arguments])


def test_it_plays_keeps_its_keys_and_survives_saving(lab, tmp_path):
    page = lab("live.ipynb", [new_code_cell(source) for source in CELLS])
    command(page, "notebook:run-all-cells")
    players = page.locator(".player")
    expect(players).to_have_count(2)
    expect(page.locator(".jp-OutputArea").last).to_contain_text("after the player")

    # Left to JupyterLab, the arrows would change cell, and "a" would add one.
    players.first.locator(".frame").click()
    expect(players.first).to_be_focused()
    for key in ["ArrowRight", "a", "End", "ArrowDown", "ArrowDown", "ArrowUp"]:
        page.keyboard.press(key)
    expect(players.first.locator(".says")).to_contain_text("3 clusters")
    expect(players.last.locator("input")).to_have_value("0")
    expect(page.locator(".jp-Cell")).to_have_count(2)
    players.first.locator(".blade rect").drag_to(
        players.first.locator(".reach"), target_position={"x": 50, "y": 2}
    )
    expect(players.first.locator(".says")).to_contain_text("1 cluster.")
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Cell").first).to_be_focused()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".jp-Cell").last).to_be_focused()

    players.last.get_by_label("Step forward").click()
    expect(players.last.locator(".says").first).to_contain_text("{$x$} and {b}")
    page.screenshot(path=tmp_path / "light.png")
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(players.first).to_have_css("color", "rgb(255, 255, 255)")
    wait_until_ready(page)

    with page.expect_response(lambda r: r.request.method == "PUT" and "contents/live" in r.url):
        players.last.press("Control+s")
    page.reload()
    wait_until_ready(page)
    expect(players).to_have_count(2)
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    players.last.get_by_label("Jump to the end").click()
    expect(players.last.locator(".says").first).to_contain_text("A cut at")
    page.screenshot(path=tmp_path / "dark.png")
    page.close()


def test_an_untrusted_notebook_shows_a_still_until_it_is_trusted(lab, tmp_path):
    html = markup.element(make_scene([0, 2, 7, 13], "single")) + markup.script()
    output = new_output("display_data", {"text/html": html})
    page = lab("saved.ipynb", [new_code_cell("play(...)", outputs=[output])])
    picture = page.get_by_alt_text("A dendrogram of 4 points")
    expect(picture).to_have_js_property("naturalWidth", 440)
    page.get_by_text("The merges, in words").click()
    expect(page.get_by_text("The runner-up is {7} and {13}")).to_be_visible()
    assert "customElements" not in page.locator(".jp-OutputArea").inner_text()
    page.screenshot(path=tmp_path / "untrusted.png")

    page.evaluate("() => { jupyterapp.commands.execute('notebook:trust'); }")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator(".player")).to_be_visible()
    expect(picture).to_be_hidden()
    page.close()
