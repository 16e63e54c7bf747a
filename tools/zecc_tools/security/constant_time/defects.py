"""Libraries that give the right answers, but leak."""

from collections.abc import Sequence
from pathlib import Path

from zecc_tools.security.broken import Defect, copy_with
from zecc_tools.security.constant_time import SOURCES

# The blinding takes one more step for each odd word of r.
BRANCH = Defect(
    "blinding.c",
    "        uint32_t carry = 0;\n",
    "        uint32_t carry = 0;\n        if (factor & 1)\n            carry = zecc_opaque(0);\n",
)

# The range check looks each byte of the scalar up in a table.
INDEX = Defect(
    "private_key.c",
    "        any |= scalar[i];\n",
    "        static volatile uint8_t zeros[256];\n        any |= scalar[i] | zeros[scalar[i]];\n",
)

# The blinded scalar, its r and the mask stay on the stack.
NO_WIPE = Defect("hardened.c", "    zecc_wipe_blinded(&m.blinded);\n", "")

DEFECTS = {"a secret branch": BRANCH, "a secret index": INDEX, "a missing wipe": NO_WIPE}


def sources_with(defects: Sequence[Defect], folder: Path) -> list[Path]:
    """Only the files that change. Linked before the library, they take the place of its own."""
    names = {defect.file for defect in defects}
    return copy_with(defects, (path for path in SOURCES if path.name in names), folder)
