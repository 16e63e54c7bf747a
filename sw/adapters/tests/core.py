"""The simulated core as an adapter's tests see it: counted, and able to fail."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from zecc.simulator import library_path
from zecc_hw import ROOT, regmap
from zecc_hw.curves import CURVES
from zecc_tools.cosim import cross

OPERATIONS = ("keygen", "ecdh", "sign", "verify")
REFUSED_COMMANDS = (0x00F0, 0xE000)  # flips that give no opcode, and no curve


def counts(**given):
    """The four counts of a ZECC_STATS line; those left out are zero."""
    return dict.fromkeys(OPERATIONS, 0) | given


@cache
def _wrapper():
    source = Path(__file__).with_name("failing_core.c")
    folders = (ROOT / "drivers/core", ROOT / "drivers/sim")
    command = ("gcc", "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", *cross.WARNINGS, source)
    return cross.compiled("failing-core.so", (*command, *(f"-I{f}" for f in folders)), *folders)


class Core:
    """Give `env` to the programs that are to use the core. They leave their counts in `folder`.

    With `fail_after`, each process loses its bus when it has run that many commands.
    `flip` is the bits of COMMAND that arrive wrong.
    """

    def __init__(self, folder, profile="z7020", fail_after=None, flip=0):
        self._stats, self._commands = folder / "zecc-stats", folder / "zecc-commands"
        self._stats.write_bytes(b"")
        self._commands.write_bytes(b"")
        self.env = {
            "ZECC_DEVICE": f"sim:{_wrapper()}",
            "ZECC_STATS": str(self._stats),
            "ZECC_TEST_SIMULATOR": str(library_path(profile)),
            "ZECC_TEST_COMMANDS": str(self._commands),
            "ZECC_TEST_FLIP": str(flip),
        }
        if fail_after is not None:
            self.env["ZECC_TEST_FAIL_AFTER"] = str(fail_after)

    def reports(self):
        """The counts of each process that has ended."""
        pattern = "zecc: " + " ".join(rf"{name}=(\d+)" for name in OPERATIONS)
        return [
            dict(zip(OPERATIONS, map(int, re.fullmatch(pattern, line).groups()), strict=True))
            for line in self._stats.read_text().splitlines()
        ]

    def reported(self):
        """Their sum."""
        return counts(**sum(map(Counter, self.reports()), Counter()))

    def commands(self):
        """The opcodes that were started on the bus, whatever the adapter says, in order."""
        return list(self._commands.read_bytes()[::2])

    def opcodes(self):
        """The names of those that occurred."""
        names = {member.value: member.name for member in regmap.enums()["opcode"]}
        return {names[opcode] for opcode in self.commands()}

    def curves(self):
        """The name of each of those commands' curves."""
        names = {curve.id: name for name, curve in CURVES.items()}
        return [names[number] for number in self._commands.read_bytes()[1::2]]
