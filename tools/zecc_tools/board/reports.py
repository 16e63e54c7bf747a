"""What Vivado's logs and reports say of a build."""

import re
from pathlib import Path

from zecc_tools.board import BoardError, clocks
from zecc_tools.board.clocks import Clock

_SITES = {"lut": "Slice LUTs", "ff": "Slice Registers", "dsp": "DSPs", "bram36": "Block RAM Tile"}


def utilisation(report: Path) -> dict[str, float | None]:
    """The whole design's counts. A report in an unknown form is no reason to lose a bitstream."""
    text = report.read_text(errors="replace")
    found = {
        name: re.search(rf"^\| {site}\*? *\| *([\d.]+) *\|", text, re.MULTILINE)
        for name, site in _SITES.items()
    }
    counts = {name: float(match[1]) if match else None for name, match in found.items()}
    return {name: int(n) if n is not None and n.is_integer() else n for name, n in counts.items()}


def require_timing(setup: str, hold: str, report: Path, clock: Clock) -> dict[str, float]:
    """Return the worst slacks. Vivado writes a bitstream whatever they are."""
    try:
        slack = {"setup": float(setup), "hold": float(hold)}
    except ValueError:
        raise BoardError(f"Vivado timed no path, so nothing was copied; see {report}") from None
    failure = f"timing fails at {clock} MHz"
    if slack["setup"] < 0:
        slower = clocks.that_passes(clock, slack["setup"])
        remedy = f"MHZ={slower} would pass" if slower else "no clock is slow enough"
        raise BoardError(
            f"{failure} by {-slack['setup']} ns, so nothing was copied; {remedy}; see {report}"
        )
    if slack["hold"] < 0:
        raise BoardError(
            f"{failure} on hold, by {-slack['hold']} ns, so nothing was copied; "
            f"a smaller PROFILE leaves the router more room; see {report}"
        )
    if "Timing constraints are not met" in report.read_text(errors="replace"):
        raise BoardError(
            f"{failure} on pulse width, so nothing was copied; lower MHZ; see {report}"
        )
    return slack
