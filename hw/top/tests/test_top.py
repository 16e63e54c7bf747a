"""The cocotb bench of the top module, one test at a time."""

import re
from pathlib import Path

import pytest

from support.icarus import run_bench

BENCH = Path(__file__).with_name("top_bench.py")


@pytest.mark.parametrize("test", re.findall(r"@bench\nasync def (\w+)", BENCH.read_text()))
def test_top(tmp_path, test):
    run_bench(BENCH, "zecc_top", tmp_path, test, {"Profile": '"fast233"'})


def test_the_prime_engine_leaves_no_bit_unknown(tmp_path):
    test, environment = "a_prime_command_works_from_unknown_state", {"CURVE": "P-384"}
    run_bench(BENCH, "zecc_top", tmp_path, test, {"Profile": '"z7010"'}, environment)


# Each delay reaches a few steps into the multiplication.
@pytest.mark.parametrize(
    ("profile", "curve", "opcode", "delay"),
    [
        ("fast233", "B-163", "ECDH", 150),
        ("compact32", "B-163", "ECDH", 2000),
        ("compact8", "B-163", "ECDH", 9000),
        ("serial163", "B-163", "ECDH", 4000),
        ("hybrid233", "B-233", "ECDH", 3000),
        ("edwards233", "B-233", "ECDH", 10000),
        ("z7010", "P-256", "SIGN", 900),
        pytest.param("dsa256", "P-256", "SIGN", 1500, marks=pytest.mark.slow),
    ],
)
def test_nothing_of_the_key_remains(tmp_path, profile, curve, opcode, delay):
    parameters = {"Profile": f'"{profile}"'}
    environment = {"CURVE": curve, "OPCODE": opcode, "DELAY": str(delay)}
    run_bench(BENCH, "zecc_top", tmp_path, "nothing_of_the_key_remains", parameters, environment)
