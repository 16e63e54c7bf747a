"""Whether a profile fits a board, by the counts that `make report` left in docs/profiles.md."""

from functools import cache

from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES, Profile
from zecc_tools.board import BoardError
from zecc_tools.board.boards import Board

_RESOURCES = ("LUT", "FF", "DSP", "BRAM36")


@cache
def counts() -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {}
    headings: list[str] = []
    for line in (ROOT / "docs/profiles.md").read_text(encoding="utf-8").splitlines():
        cells = [cell.strip(" `") for cell in line.strip("|").split("|")]
        if not line.startswith("|") or not headings:
            headings = cells if line.startswith("|") else []
        elif cells[0] in PROFILES and set(_RESOURCES) <= set(headings):
            row = dict(zip(headings, cells, strict=True))
            found[cells[0]] = {name: float(row[name].replace(",", "")) for name in _RESOURCES}
    return found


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
