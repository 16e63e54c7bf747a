"""The compact engine's arithmetic alone, for each digit size."""

from pathlib import Path

import pytest

from support.icarus import run_bench


@pytest.mark.parametrize("digit", [8, 16, 32])
def test_arithmetic(tmp_path, digit):
    bench, test = Path(__file__).with_name("compact_bench.py"), "arithmetic_in_every_field"
    settings = {"Digit": digit}, {"DIGIT": str(digit)}
    run_bench(bench, "zecc_compact", f"compact{digit}", tmp_path, test, *settings)
