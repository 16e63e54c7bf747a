"""The cocotb bench of the top module, one test at a time."""

import re
from pathlib import Path

import pytest

from support.icarus import run_bench

BENCH = Path(__file__).with_name("top_bench.py")


@pytest.mark.parametrize("test", re.findall(r"@bench\nasync def (\w+)", BENCH.read_text()))
def test_top(tmp_path, test):
    run_bench(BENCH, "zecc_top", tmp_path, test, {"Profile": '"fast233"'})
