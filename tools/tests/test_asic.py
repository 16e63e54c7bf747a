"""The standard-cell count, on a netlist small enough to work out on paper."""

import pytest

from zecc_tools.process import ToolError
from zecc_tools.synth import asic, cli

LIBERTY = """
cell (NAND2X1) { area : 24; pin(A) { capacitance : 0.01; } }
cell (DFFPOSX1) { cell_footprint : dff; area : 96; }
"""


def module(*cells):
    return {"cells": dict(enumerate({"type": c} if isinstance(c, str) else c for c in cells))}


def memory(address_bits, width, write_address):
    numbers = {"SIZE": 1 << address_bits, "ABITS": address_bits, "WIDTH": width}
    parameters = {name: f"{n:032b}" for name, n in numbers.items()}
    return {"type": "$mem_v2", "parameters": parameters, "connections": {"WR_ADDR": write_address}}


def count(**modules):
    return asic.count({"modules": modules}, asic.cell_areas(LIBERTY))


def test_every_instance_counts_and_memories_stay_apart():
    area = count(
        zecc_top=module("part", "part", "NAND2X1", memory(4, 3, [])),
        part=module("DFFPOSX1", memory(2, 8, [5, 6])),
    )
    assert area == {"cells": 3, "square_microns": 216, "gates": 9, "ram_bits": 64, "rom_bits": 48}


def test_words_that_no_write_reaches_are_rom():
    area = count(zecc_top=module(memory(4, 10, [5, 6, "0", "0"])))
    assert (area["ram_bits"], area["rom_bits"]) == (40, 120)


def test_an_unmapped_cell_is_refused():
    with pytest.raises(ToolError, match="DLATCH"):
        count(zecc_top=module("$_DLATCH_P_"))


def test_a_missing_library_names_its_package(monkeypatch, tmp_path):
    monkeypatch.setattr(asic, "LIBERTY", tmp_path / "cells.lib")
    monkeypatch.setattr(asic, "ROOT", tmp_path)
    with pytest.raises(ToolError, match="install Debian's qflow-tech-osu018"):
        cli.main(["compact8", "--asic"])
