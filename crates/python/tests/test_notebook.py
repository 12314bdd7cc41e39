"""Runs the example notebook in a kernel, with Graphviz and without."""

import os
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[3] / "examples" / "search.ipynb"


@pytest.mark.parametrize("has_graphviz", [True, False])
def test_every_cell_shows_something(
    has_graphviz: bool, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    if not has_graphviz:
        monkeypatch.setenv("PATH", "")
    elif not shutil.which("dot") and "CI" not in os.environ:
        pytest.skip("Graphviz is not installed")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = NotebookClient(nbformat.read(NOTEBOOK, as_version=4), startup_timeout=300).execute()
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in cells for output in cell.outputs]
    # A display that raises is an output of the type "error", and does not fail its cell.
    assert [it for it in outputs if it.output_type == "error" or it.get("name") == "stderr"] == []
    assert all(cell.outputs for cell in cells)
    pictures = sum("image/svg+xml" in output.get("data", ()) for output in outputs)
    assert pictures == (6 if has_graphviz else 4)
