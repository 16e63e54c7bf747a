from pathlib import Path

from support.icarus import run_bench


def test_the_register_block_follows_the_map(tmp_path):
    bench = Path(__file__).with_name("regs_bench.py")
    run_bench(bench, "zecc_regs", "fast233", tmp_path, "every_field_does_what_the_map_says")
