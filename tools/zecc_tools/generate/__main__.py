"""Rewrites every generated file or, with --check, fails if one is stale."""

import argparse
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from zecc_hw import ROOT
from zecc_hw.compiler import CompileError
from zecc_tools.generate import (
    answers,
    blinding,
    docs,
    ip_repo,
    profile_rtl,
    programs_rtl,
    regs_rtl,
    software,
    tables_rtl,
)

FILES = {
    "hw/generated/zecc_regs_pkg.sv": regs_rtl.package,
    "hw/generated/zecc_regs.sv": regs_rtl.module,
    "hw/generated/zecc_uop_pkg.sv": programs_rtl.package,
    "hw/generated/zecc_programs.sv": programs_rtl.module,
    "hw/generated/zecc_prime_memory.sv": tables_rtl.module,
    "hw/generated/zecc_profile.sv": profile_rtl.module,
    "drivers/core/zecc_regs.h": software.register_header,
    "sw/libzecc/src/blindings.inc": blinding.table,
    "sw/libzecc/src/curve_table.inc": software.curve_table,
    "sw/libzecc/src/known_answers.inc": answers.known_answers,
    "sw/libzecc/src/loaded_curves.inc": software.loaded_curves,
    "sw/python/zecc/_tables.py": software.python_tables,
    "docs/registers.md": docs.registers,
}

# These hold copies of the files above, so they come second.
PACKAGED = ip_repo.files()


def _update(files: Mapping[str, Callable[[], Iterable[str]]], check: bool) -> list[Path]:
    """Return the files that were stale."""
    texts = {ROOT / name: "\n".join(lines()) + "\n" for name, lines in files.items()}
    stale = [path for path, text in texts.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        if not check:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(texts[path])
            print(f"wrote {path.relative_to(ROOT)}")
    return stale


def _prune(check: bool) -> list[Path]:
    """Return the packaged copies of sources that are gone."""
    copies = sorted(ROOT.glob("ip_repo/*/src/*.sv"))
    orphans = [path for path in copies if str(path.relative_to(ROOT)) not in PACKAGED]
    for path in orphans:
        if not check:
            path.unlink()
            print(f"removed {path.relative_to(ROOT)}")
    return orphans


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m zecc_tools.generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    check = parser.parse_args(arguments).check
    try:
        stale = _update(FILES, check) + _update(PACKAGED, check) + _prune(check)
    except CompileError as error:
        print(f"generate: {error}", file=sys.stderr)
        return 1
    for path in stale if check else ():
        print(f"{path.relative_to(ROOT)} is stale; run `make generate`", file=sys.stderr)
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
