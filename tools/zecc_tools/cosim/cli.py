"""Builds C files as firmware, and boots them in QEMU against the RTL."""

import argparse
from pathlib import Path

from zecc_hw.profiles import DEFAULT_PROFILE, PROFILES
from zecc_tools.cosim import baremetal, qemu
from zecc_tools.process import ToolError


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="zecc-tools emulate", description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, help="default: the example firmware")
    parser.add_argument("--profile", choices=PROFILES, default=DEFAULT_PROFILE)
    args = parser.parse_args(argv)
    image = baremetal.build([source.absolute() for source in args.sources] or baremetal.EXAMPLE)
    try:
        qemu.run(image, profile=args.profile, on_line=print)
    except qemu.GuestError as error:
        raise ToolError(error.cause) from None  # its console has been printed
    return 0
