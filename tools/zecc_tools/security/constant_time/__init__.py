"""Checks that no secret steers a branch or an address in libzecc and the driver core."""

from pathlib import Path

from zecc_hw.curves import CURVES
from zecc_tools.security import is_full

HERE = Path(__file__).parent

# Between them, these take every path that the library has for a secret.
SHORT_CURVES = ("B-233", "P-256", "secp256k1", "X25519", "Ed25519", "Ed448")


def curve_names() -> tuple[str, ...]:
    return tuple(CURVES) if is_full() else SHORT_CURVES
