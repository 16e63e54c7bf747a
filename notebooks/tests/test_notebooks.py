"""Every notebook runs, and is committed with its outputs."""

import ast
import json
import shutil
import sys
from pathlib import Path

import pytest
import stand_in_design

from zecc_hw import ROOT
from zecc_tools.notebooks import NOTEBOOKS, environment, facts, runner

MAX_BYTES = 250_000
ON_THE_IMAGE = {"cryptography", "matplotlib", "numpy", "pynq", "IPython"}
# These print nothing random, so what is committed must be what they print today.
REPEATABLE = ("3_inside_the_core", "4_area_against_speed")

STAND_IN_BOARD = """
import pathlib, stand_in_board, zecc._link
from zecc_tools.testkit.bus import SimulatedCore
stand_in_board.keep_files_in(pathlib.Path.cwd())
stand_in_board.Board(stand_in_board.Fabric(SimulatedCore))
zecc._link.is_zynq = lambda: True
"""


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


each_notebook = each(runner.notebooks())
each_lesson = each([path for path in runner.notebooks() if "benchmark" not in path.name])


def code_cells(text):
    return [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]


def outputs(text):
    return [output for cell in code_cells(text) for output in cell["outputs"]]


def printed(text):
    return "".join("".join(output.get("text", ())) for output in outputs(text))


def check_outputs(text):
    assert any("image/png" in output.get("data", ()) for output in outputs(text))
    for output in outputs(text):
        assert output["output_type"] != "error"
        assert output.get("name") != "stderr", output["text"]


def test_facts_are_fresh():
    assert facts.PATH.read_text() == facts.text(), "run `make notebooks`"


@each_notebook
def test_is_committed_after_one_clean_run(path):
    text = path.read_text(encoding="utf-8")
    counts = [cell["execution_count"] for cell in code_cells(text)]
    assert counts == list(range(1, len(counts) + 1)), "run `make notebooks`"
    check_outputs(text)
    assert path.stat().st_size < MAX_BYTES
    for place in (f"{ROOT}/", "/home/", "/root/", "/tmp/"):
        assert place not in json.dumps([output.get("text") for output in outputs(text)])


@each_lesson
def test_needs_only_a_pynq_image(path):
    sources = ["".join(cell["source"]) for cell in code_cells(path.read_text(encoding="utf-8"))]
    tree = ast.parse(
        "\n".join([*sources, (NOTEBOOKS / "common.py").read_text()]), feature_version=(3, 10)
    )
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    modules |= {
        a.name for node in ast.walk(tree) if isinstance(node, ast.Import) for a in node.names
    }
    packages = {module.partition(".")[0] for module in modules}
    assert packages - sys.stdlib_module_names - ON_THE_IMAGE == {"common", "zecc"}


@pytest.mark.system
@each_notebook
def test_runs_on_a_laptop(path):
    text = runner.execute(path)
    check_outputs(text)
    if path.stem in REPEATABLE:
        place, *rest = printed(text).splitlines()
        assert "under Verilator" in place
        committed = printed(path.read_text(encoding="utf-8")).splitlines()[1:]
        assert rest == committed, "run `make notebooks`"


def on_a_stand_in_board(path, folder):
    """As on a board: through pynq, with the other board's profile, and far from the checkout."""
    for file in (path, NOTEBOOKS / "common.py", facts.PATH):
        shutil.copy(file, folder)
    folders = (environment.pynq(), Path(__file__).parent)
    return runner.execute(folder / path.name, folders=folders, startup=STAND_IN_BOARD)


@pytest.mark.system
@each([NOTEBOOKS / "1_key_exchange.ipynb", NOTEBOOKS / "3_inside_the_core.ipynb"])
def test_runs_through_pynq(path, tmp_path):
    stand_in_design.write(tmp_path, profile="z7010")
    text = on_a_stand_in_board(path, tmp_path)
    check_outputs(text)
    assert "through PYNQ.\nThe core is profile z7010" in printed(text)


@pytest.mark.system
def test_a_board_with_no_bitstream_does_not_simulate(tmp_path):
    with pytest.raises(runner.CellError, match=r"zecc\.bit does not exist"):
        on_a_stand_in_board(NOTEBOOKS / "1_key_exchange.ipynb", tmp_path)
