"""Tools use the product, the product never uses the tools, and Python finds both as installed."""

import re
import subprocess
import sys

import pytest

from zecc_hw import ROOT
from zecc_tools.__main__ import COMMANDS

FOLDERS = ("benchmarks", "drivers", "hw", "notebooks", "sw", "tests", "tools")
SOURCES = [
    path.relative_to(ROOT)
    for folder in FOLDERS
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".ipynb")
]


def matching(pattern, paths):
    assert paths
    return [path for path in paths if re.search(pattern, (ROOT / path).read_text())]


def test_no_file_edits_the_import_path():
    assert matching(r"sys\.path(\.(append|insert|extend)|(\[.*\])? *\+?=[^=])", SOURCES) == []


def test_the_product_imports_no_tool():
    product = [path for path in SOURCES if not {"tools", "tests"} & set(path.parts)]
    assert matching(r"(from|import) zecc_tools", product) == []
    software = [path for path in product if path.parts[0] != "hw"]
    assert matching(r"(from|import) zecc_hw", software) == []


def usage(command, *options, **variables):
    words = (sys.executable, *options, "-m", "zecc_tools", command, "--help")
    return subprocess.run(words, env=variables or None, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command):
    assert usage(command).stdout.startswith(f"usage: zecc-tools {command} ")


@pytest.mark.parametrize("command", ["board", "bench"])
def test_what_runs_without_a_venv_needs_only_pythons_own_library(command):
    done = usage(command, "-S", PYTHONPATH=f"{ROOT}/hw:{ROOT}/tools")
    assert done.returncode == 0, done.stderr
