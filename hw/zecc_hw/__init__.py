"""The tools behind the zecc hardware: tables, formulas, their compiler, generators, synthesis."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def rtl_files() -> list[Path]:
    """Every source of the top module, packages first."""
    return [ROOT / "hw" / line for line in (ROOT / "hw" / "zecc.f").read_text().split()]
