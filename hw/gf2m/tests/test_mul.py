"""Each multiplier alone, with the parameters that a profile gives it."""

from pathlib import Path

import pytest

from support.icarus import run_bench
from zecc_hw.profiles import PROFILES, Multiplier

ENGINES = {profile.wide: name for name, profile in PROFILES.items() if profile.wide}


@pytest.mark.parametrize("engine", ENGINES, ids=ENGINES.values())
def test_multiplier(tmp_path, engine):
    parameters = {"Kind": int(engine.multiplier)}
    for i, field in enumerate((engine.fields[0], engine.fields[-1])):
        parameters |= {f"M{i}": field.degree, f"Tail{i}": f"128'h{field.tail:x}"}
    environment = {
        "MODULI": " ".join(str(1 << field.degree | field.tail) for field in engine.fields),
        "STEPS": str(engine.datapath.interval),
        "MONTGOMERY": str(int(engine.datapath.montgomery)),
    }
    parallel = engine.multiplier is Multiplier.PARALLEL
    test = "one_product_per_cycle" if parallel else "back_to_back_serial_products"
    bench = Path(__file__).with_name("mul_bench.py")
    run_bench(
        bench, "zecc_wide_multiplier", ENGINES[engine], tmp_path, test, parameters, environment
    )
