"""Runs the example notebook in JupyterLab, in Chromium. It is slow, so only `.ci/wheel` does."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

NOTEBOOK = Path(__file__).parents[3] / "examples" / "search.ipynb"
#: In seconds. It only ends a test that hangs.
PATIENCE = 300


@pytest.fixture
def address(tmp_path: Path) -> Iterator[str]:
    """That of the notebook, on a server of its own."""
    shutil.copy(NOTEBOOK, tmp_path)
    token = secrets.token_hex()
    folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    environment = {**os.environ, **dict.fromkeys(folders, str(tmp_path)), "JUPYTER_TOKEN": token}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            info = tmp_path / f"jpserver-{server.pid}.json"
            deadline = time.monotonic() + PATIENCE
            while not (info.exists() and info.read_text().endswith("}")):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            yield f"{json.loads(info.read_text())['url']}lab/tree/{NOTEBOOK.name}?token={token}"
        finally:
            server.terminate()


def test_every_cell_shows_its_picture_and_the_explorer_plays(address: str, tmp_path: Path) -> None:
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        # JupyterLab draws only the cells that are in view.
        page = browser.new_page(viewport={"width": 1200, "height": 7000})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(address)
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")

        explorer = page.frame_locator("iframe[title=explorer]")
        expect(explorer.locator("[aria-busy=false]")).to_be_visible()
        before = explorer.locator("body").inner_text()
        explorer.get_by_role("button", name="FILL(1)").click()
        expect(explorer.locator("body")).not_to_have_text(before, use_inner_text=True)

        outputs = page.locator(".jp-OutputArea-output")
        page.screenshot(path=tmp_path / "notebook.png")
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        expect(outputs.locator("table")).to_contain_text("manhattan")
        widths = outputs.locator("img").evaluate_all("all => all.map(it => it.naturalWidth)")
        assert len(widths) == 6
        assert all(widths)
