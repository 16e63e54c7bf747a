"""Cross-compiles for Linux on a Zynq, and copies the result to a folder."""

import argparse
import shutil
from pathlib import Path

from zecc_tools.cosim import provider, python


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="zecc-tools cross", description=__doc__)
    parser.add_argument("product", choices=("wheel", "provider"))
    parser.add_argument("folder", type=Path)
    args = parser.parse_args(argv)
    files = python.wheels() if args.product == "wheel" else [provider.arm()]
    args.folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        print(shutil.copy(file, args.folder))
    return 0
