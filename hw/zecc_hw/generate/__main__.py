"""Rewrites every generated file or, with --check, fails if one is stale."""

import argparse
import sys

from zecc_hw import ROOT
from zecc_hw.compiler import CompileError
from zecc_hw.generate import (
    answers,
    docs,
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
    "sw/libzecc/src/curve_table.inc": software.curve_table,
    "sw/libzecc/src/known_answers.inc": answers.known_answers,
    "sw/libzecc/src/loaded_curves.inc": software.loaded_curves,
    "sw/python/zecc/_tables.py": software.python_tables,
    "docs/registers.md": docs.registers,
}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m zecc_hw.generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    check = parser.parse_args(arguments).check
    try:
        texts = {ROOT / name: "\n".join(lines()) + "\n" for name, lines in FILES.items()}
    except CompileError as error:
        print(f"generate: {error}", file=sys.stderr)
        return 1
    stale = [path for path, text in texts.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        if check:
            print(f"{path.relative_to(ROOT)} is stale; run `make generate`", file=sys.stderr)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(texts[path])
            print(f"wrote {path.relative_to(ROOT)}")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
