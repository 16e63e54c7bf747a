"""The cocotb bench of the top module, one test at a time."""

import re
from pathlib import Path

import pytest

from support.icarus import run_bench

BENCH = Path(__file__).with_name("top_bench.py")


@pytest.mark.parametrize("test", re.findall(r"@bench\nasync def (\w+)", BENCH.read_text()))
def test_top(tmp_path, test):
    run_bench(BENCH, "zecc_top", tmp_path, test, {"Profile": '"fast233"'})


# Each delay reaches a few steps into the ladder.
@pytest.mark.parametrize(
    ("profile", "curve", "delay"),
    [
        ("fast233", "B-163", 150),
        ("compact32", "B-163", 2000),
        ("compact8", "B-163", 9000),
        ("serial163", "B-163", 4000),
        ("hybrid233", "B-233", 3000),
        ("edwards233", "B-233", 10000),
        ("z7010", "P-256", 1300),
        ("z7010", "P-384", 2400),
    ],
)
def test_nothing_of_the_key_remains(tmp_path, profile, curve, delay):
    parameters, environment = {"Profile": f'"{profile}"'}, {"CURVE": curve, "DELAY": str(delay)}
    run_bench(BENCH, "zecc_top", tmp_path, "nothing_of_the_key_remains", parameters, environment)
