"""Whether a profile fits a board, by the counts that `make report` left in docs/synthesis.json."""

import json
from functools import cache

from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES, Profile
from zecc_tools.board import BoardError
from zecc_tools.board.boards import Board

_RESOURCES = ("LUT", "FF", "DSP", "BRAM36")


@cache
def counts() -> dict[str, dict[str, float]]:
    reports = json.loads((ROOT / "docs/synthesis.json").read_text())["profiles"]
    return {
        profile: {name: report[name.lower()] for name in _RESOURCES}
        for profile, report in reports.items()
    }


def _excess(profile: str, board: Board) -> list[str]:
    """Empty too for a profile that has not been measured: Vivado is then the judge."""
    return [
        f"{count:,.0f} {name} of {board.part.resources[name]:,}"
        for name, count in counts().get(profile, {}).items()
        if count > board.part.resources[name]
    ]


def profile_for(board: Board, name: str) -> Profile:
    """Return the named profile, or the board's own if the name is empty."""
    name = name or board.part.profile
    fitting = ", ".join(other for other in PROFILES if not _excess(other, board))
    if name not in PROFILES:
        raise BoardError(f"no profile is named {name!r}; these fit {board.name}: {fitting}")
    if excess := _excess(name, board):
        raise BoardError(
            f"profile {name} cannot fit {board.name}: it takes {' and '.join(excess)}; "
            f"these fit: {fitting}"
        )
    return PROFILES[name]
