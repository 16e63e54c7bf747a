"""The compact engine's arithmetic alone, for each digit size."""

from pathlib import Path

import pytest

from support.icarus import run_bench


@pytest.mark.parametrize("digit", [8, 16, 32])
def test_arithmetic(tmp_path, digit):
    bench, test = Path(__file__).with_name("compact_bench.py"), "arithmetic_in_every_field"
    run_bench(bench, "zecc_compact", tmp_path, test, {"Digit": digit}, {"DIGIT": str(digit)})
