"""The multiplier alone."""

from pathlib import Path

from support.icarus import run_bench
from zecc_hw.profiles import PROFILES


def test_parallel_multiplier(tmp_path):
    fields = PROFILES["fast233"].wide.fields
    parameters = {f"M{i}": field.degree for i, field in enumerate(fields)}
    parameters |= {f"Tail{i}": f"128'h{field.tail:x}" for i, field in enumerate(fields)}
    moduli = " ".join(str(1 << field.degree | field.tail) for field in fields)
    bench = Path(__file__).with_name("mul_bench.py")
    run_bench(
        bench, "zecc_gf2m_mul", tmp_path, "one_product_per_cycle", parameters, {"MODULI": moduli}
    )
