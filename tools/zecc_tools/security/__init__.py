"""The evidence behind docs/security.md: proofs, and campaigns against the RTL and the library."""

import os

from zecc_hw import ROOT

OUTPUT = ROOT / "build" / "security"


def is_full() -> bool:
    """Whether CAMPAIGN asks for the full campaigns, and not the short forms that CI runs."""
    size = os.environ.get("CAMPAIGN", "short")
    if size not in ("short", "full"):
        raise SystemExit(f"CAMPAIGN is {size!r}, but must be short or full")
    return size == "full"
