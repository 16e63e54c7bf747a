"""The steps from the packaged IP to a running board."""

import argparse
import sys
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.board import BoardError, bitstream, boards, boot, install
from zecc_tools.board.products import Products
from zecc_tools.cache import locked
from zecc_tools.process import ToolError


def _step(options: argparse.Namespace, place: Products) -> str:
    if options.step == "bitstream":
        return bitstream.build(place, options.profile, options.mhz)
    if options.step == "install":
        if options.check:
            install.require_ready(place, options.host)
            return f"the bitstream for {place.board.name} is whole"
        return install.over_ssh(place, options.host)
    return boot.build(place) if options.step == "boot" else boot.load(place)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="zecc-tools board", description=__doc__)
    parser.add_argument("step", choices=("bitstream", "boot", "jtag", "install"))
    for name in ("board", "profile", "mhz", "host"):
        parser.add_argument(f"--{name}", default="")
    parser.add_argument("--root", type=Path, default=ROOT, help="of bitstreams/, build/ and dist/")
    parser.add_argument("--check", action="store_true", help="with install: send nothing")
    options = parser.parse_args(argv)
    try:
        place = Products(boards.find(options.board), options.root.absolute())
        with locked(place.work / "lock"):
            print(f"{options.step}: {_step(options, place)}")
    except (BoardError, ToolError, OSError) as error:
        print(f"{options.step}: {error}", file=sys.stderr)
        return 1
    return 0
