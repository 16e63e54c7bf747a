"""The figures that the papers give."""

from typing import NamedTuple

from zecc_tools.report.figures import Row, SignatureRow

# Where these papers give both, a slice holds about this many LUTs.
LUTS_PER_SLICE = 2.6


class Published(NamedTuple):
    paper: str
    row: Row
    note: str


def _morales(curve: str, cycles: int, slices: int, mhz: float) -> Published:
    row = Row(curve, cycles, round(slices * LUTS_PER_SLICE), mhz)
    return Published("Morales-Sandoval", row, f"xc7z010; {slices:,} slices")


PUBLISHED = {
    "compact32": [
        _morales("B-233", 128_820, 1_170, 135.31),
        _morales("B-409", 511_493, 1_183, 132.59),
    ],
    "compact16": [
        _morales("B-233", 408_547, 626, 149.20),
        _morales("B-409", 1_926_426, 653, 154.44),
    ],
    "compact8": [
        _morales("B-233", 1_553_782, 442, 190.04),
        _morales("B-409", 7_504_232, 453, 190.94),
    ],
    "serial163": [Published("Khan", Row("B-163", 163_902, 10_639, 296), "Virtex-7")],
    "hybrid233": [Published("Kashif", Row("B-233", 174_047, 4_467, 143), "Artix-7")],
    "edwards233": [Published("Sajid", Row("B-233", 378_392, 4_470, 320.58), "Virtex-7; corrected")],
    "edwards233-fast": [
        Published("Sajid", Row("B-233", 6_287, 4_470, 320.58), "Virtex-7; as claimed")
    ],
}


class PublishedSigner(NamedTuple):
    """One of the designs of Kieu-Do-Nguyen et al., from their Tables 2 and 3."""

    slices: int
    mhz: float
    milliseconds: dict[str, tuple[float, float]]  # to sign and to verify, by curve

    def row(self, curve: str) -> SignatureRow:
        """The times have three or four digits, so the cycles are rounded to thousands."""
        sign, verify = (1000 * round(time * self.mhz) for time in self.milliseconds[curve])
        return SignatureRow(curve, sign, verify, round(self.slices * LUTS_PER_SLICE), self.mhz)


SIGNERS = {
    "dsa256": PublishedSigner(4_929, 135.96, {"Ed25519": (6.80, 15.87), "P-256": (7.93, 15.87)}),
    "dsa521": PublishedSigner(
        11_401,
        109.7,
        {
            "Ed25519": (8.47, 19.61),
            "P-256": (9.9, 19.61),
            "P-384": (22.22, 45.45),
            "P-521": (41.67, 83.33),
        },
    ),
}

# The larger of those at 180 nm, from their Table 6.
CHIP = {"cells": 167_426, "square_microns": 4_873_122, "gates": 377_471}
CHIP_PROFILE = "dsa521"
