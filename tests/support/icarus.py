"""Runs a cocotb bench on Icarus Verilog."""

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES
from zecc_hw.sources import files_of


def run_bench(bench, top, profile, folder, test, parameters=None, environment=None):
    """Build `top` from a profile's files in `folder`, and run one test of the bench file."""
    runner = get_runner("icarus")
    runner.build(
        sources=files_of(PROFILES[profile]),
        hdl_toplevel=top,
        parameters=parameters or {"Profile": f'"{profile}"'},
        build_dir=folder,
        timescale=("1ns", "1ps"),
    )
    results = runner.test(
        test_module=".".join(bench.relative_to(ROOT).with_suffix("").parts),
        hdl_toplevel=top,
        test_filter=rf"\.{test}$",
        test_dir=folder,
        seed=1,
        extra_env=environment or {},
    )
    assert get_results(results) == (1, 0)
