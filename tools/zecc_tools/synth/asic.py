"""Maps a profile to the OSU 180 nm standard cells, and reports its area. Memories stay apart."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES, Profile
from zecc_tools.synth import yosys

PROFILE = "dsa521"
PACKAGE = "qflow-tech-osu018"
LIBERTY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
NAND2 = "NAND2X1"


class AsicError(Exception):
    """The flow cannot give a true figure."""


@dataclass(frozen=True)
class Area:
    cells: int
    square_microns: int  # of the cells alone
    gates: int  # that area over a NAND2's
    ram_bits: int
    rom_bits: int


def cell_areas(liberty: str) -> dict[str, float]:
    """In square microns, by the cell's name."""
    found = re.findall(r"\bcell\s*\((\w+)\).*?\barea\s*:\s*([\d.]+)", liberty, re.DOTALL)
    return {name: float(area) for name, area in found}


def _leaves(modules: dict[str, Any], name: str) -> Iterator[dict[str, Any]]:
    """The cells below a module, once for each instance."""
    for cell in modules[name]["cells"].values():
        if cell["type"] in modules:
            yield from _leaves(modules, cell["type"])
        else:
            yield cell


def _parameter(cell: dict[str, Any], name: str) -> int:
    return int(cell["parameters"][name], 2)


def _writable_words(memory: dict[str, Any]) -> int:
    """A memory can hold registers at its low addresses, and tables that no write reaches above."""
    bits, nets = _parameter(memory, "ABITS"), memory["connections"]["WR_ADDR"]
    reach = max((2 << i % bits for i, net in enumerate(nets) if net != "0"), default=0)
    return min(reach, _parameter(memory, "SIZE"))


def count(netlist: dict[str, Any], areas: dict[str, float]) -> Area:
    """Add up a hierarchical netlist of library cells and memories."""
    cells: Counter[str] = Counter()
    ram_bits = rom_bits = 0
    for cell in _leaves(netlist["modules"], yosys.TOP):
        if cell["type"] == "$mem_v2":
            writable, width = _writable_words(cell), _parameter(cell, "WIDTH")
            ram_bits += writable * width
            rom_bits += (_parameter(cell, "SIZE") - writable) * width
        elif cell["type"] in areas:
            cells[cell["type"]] += 1
        else:
            raise AsicError(f"a cell of type {cell['type']} was not mapped to the library")
    total = sum(areas[name] * number for name, number in cells.items())
    return Area(cells.total(), round(total), round(total / areas[NAND2]), ram_bits, rom_bits)


def require_library() -> None:
    if not LIBERTY.exists():
        raise AsicError(f"{LIBERTY} is missing; install Debian's {PACKAGE}")


def synthesise(profile: Profile) -> Area:
    """Write the netlist and the report to build/asic/, and return the report."""
    require_library()
    folder = ROOT / "build" / "asic" / profile.name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copyfile(LIBERTY, folder / LIBERTY.name)
    here = folder.relative_to(ROOT)
    # The hierarchy stays, so that a module with many instances is mapped once.
    script = [
        "proc -norom",  # a case statement is logic, not a memory
        "opt -nodffe -nosdff",
        "wreduce",
        "alumacc",
        "opt -fast",
        "memory -nomap",
        "opt -fast -full",
        "techmap",
        "opt -fast",
        f"dfflibmap -liberty {here / LIBERTY.name}",
        f"abc -liberty {here / LIBERTY.name} -script +strash;dch;amap",
        "opt_clean -purge",
        f"write_json {here / 'netlist.json'}",
    ]
    yosys.run(profile, script, folder)
    netlist = json.loads((folder / "netlist.json").read_text())
    area = count(netlist, cell_areas(LIBERTY.read_text()))
    (folder / "report.json").write_text(json.dumps(asdict(area), indent=2) + "\n")
    return area


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m zecc_tools.synth.asic", description=__doc__)
    parser.add_argument("profile", nargs="?", default=PROFILE, choices=list(PROFILES))
    profile = PROFILES[parser.parse_args().profile]
    print(f"mapping {profile.name} to 180 nm cells; this can take a minute or two", flush=True)
    try:
        area = synthesise(profile)
    except subprocess.SubprocessError:
        print(f"asic: Yosys failed; see build/asic/{profile.name}/yosys.log", file=sys.stderr)
        return 2
    except (AsicError, OSError) as error:
        print(f"asic: {error}", file=sys.stderr)
        return 2
    print(
        f"{profile.name}: {area.cells:,} cells, {area.square_microns / 1e6:.2f} mm^2, "
        f"{area.gates:,} NAND2 gates\n"
        f"apart from those: {area.ram_bits:,} bits of RAM, {area.rom_bits:,} bits of ROM"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
