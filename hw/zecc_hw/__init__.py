"""The source of the zecc hardware beside its RTL: curves, profiles, formulas and their compiler."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def rtl_files() -> list[Path]:
    """Every source of the top module, packages first."""
    return [(ROOT / "hw" / name).resolve() for name in (ROOT / "hw/zecc.f").read_text().split()]
