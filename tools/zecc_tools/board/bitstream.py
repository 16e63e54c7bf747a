"""`make bitstream`: runs Vivado, and keeps its results if they meet timing."""

import os
import shutil
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools import process
from zecc_tools.board import clocks, fit, ip, overlays, products, reports, vendor
from zecc_tools.board.boards import Board
from zecc_tools.board.clocks import Clock
from zecc_tools.board.products import Products

_GET_VIVADO = (
    f"install Vivado {ip.OLDEST_VIVADO} or later with its Zynq-7000 devices (the free edition has "
    "them), then source its settings64.sh; see docs/vivado.md"
)


def find_bootgen() -> Path:
    return vendor.find("bootgen", remedy="it comes with Vivado, and in Debian's xilinx-bootgen")


def _ps7(board: Board, clock: Clock) -> dict[str, str]:
    return {
        **board.ps7,
        "USE_M_AXI_GP0": "1",
        "EN_CLK0_PORT": "1",
        "EN_RST0_PORT": "1",
        "FCLK0_PERIPHERAL_CLKSRC": "IO PLL",
        "FPGA0_PERIPHERAL_FREQMHZ": f"{clock.hz / 1e6:.6f}",
        "USE_FABRIC_INTERRUPT": "1",
        "IRQ_F2P_INTR": "1",
        "IRQ_F2P_MODE": "DIRECT",
    }


def _commit() -> dict[str, object]:
    try:
        changes = process.run("git", "status", "--porcelain", "--untracked-files=no", cwd=ROOT)
        commit = process.run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    except process.ToolError:  # not a clone
        return {"commit": None, "modified": None}
    return {"commit": commit, "modified": bool(changes)}


def _add_linux_files(out: Path, board: Board, clock: Clock, bootgen: Path, dtc: Path) -> None:
    scratch = vendor.empty(out.with_name("linux"))
    shutil.copy(out / products.BIT, scratch)
    binary = out / products.BIN
    vendor.bootgen(
        bootgen, scratch, binary.name, products.BIT, options=("-process_bitstream", "bin")
    )
    names = [binary.name]
    for driver in overlays.COMPATIBLES:
        text, blob = f"zecc-{driver}.dts", f"zecc-{driver}.dtbo"
        (scratch / text).write_text(overlays.source(board, clock, driver))
        options = ("-@", "-I", "dts", "-O", "dtb", "-o", blob)
        vendor.run(dtc, *options, text, cwd=scratch, makes=blob, show=False)
        names += [text, blob]
    binary.parent.mkdir()
    for name in names:
        shutil.copy(scratch / name, binary.parent)


def build(place: Products, profile_name: str, mhz: str) -> str:
    board = place.board
    profile = fit.profile_for(board, profile_name)
    clock = clocks.find(mhz or str(profile.clock_khz / 1000))
    vivado = vendor.find("vivado", remedy=_GET_VIVADO)
    bootgen = find_bootgen()
    dtc = vendor.find("dtc", remedy="install the package device-tree-compiler")
    ip.require_fresh()
    origin = _commit()

    work = vendor.empty(place.work / "vivado")
    shutil.copytree(ROOT / "ip_repo", work / "ip_repo")
    for script in ("bitstream.tcl", "block_design.tcl"):
        shutil.copy(vendor.SCRIPTS / script, work)
    vendor.write_settings(
        work,
        oldest_release=ip.OLDEST_VIVADO,
        part=board.part.name,
        jobs=min(os.cpu_count() or 1, 8),
        core_vlnv=ip.VLNV,
        core_name=ip.INSTANCE,
        core_settings={"PROFILE": profile.name, "CLOCK_KHZ": clock.khz},
        base_address=f"{ip.BASE_ADDRESS:#010x}",
        window_bytes=f"{ip.WINDOW_BYTES:#010x}",
        pll_mhz=clocks.PLL_MHZ,
        ps7_settings=_ps7(board, clock),
    )
    options = ("-mode", "batch", "-nolog", "-nojournal", "-notrace", "-source", "bitstream.tcl")
    vendor.run(vivado, *options, cwd=work, makes="result.txt")

    out = work / "out"
    release, setup, hold = (work / "result.txt").read_text().splitlines()
    slack = reports.require_timing(setup, hold, out / "reports/timing.rpt", clock)
    _add_linux_files(out, board, clock, bootgen, dtc)
    facts = {
        "board": board.name,
        "part": board.part.name,
        **origin,
        "vivado": release,
        "profile": profile.name,
        "clock_khz": clock.khz,
        "slack_ns": slack,
        "utilisation": reports.utilisation(out / "reports/utilisation.rpt"),
    }
    products.write_manifest(out, facts)
    folder = place.publish(out)
    return f"{profile.name} meets {clock} MHz with {slack['setup']} ns to spare; see {folder}"
