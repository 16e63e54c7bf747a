"""The evidence behind docs/security.md: proofs, and campaigns against the RTL and the library.

tests/security/ runs them, and judges what they find.
"""

import os
from collections.abc import Iterable

from zecc_hw import ROOT

OUTPUT = ROOT / "build" / "security"


def is_full() -> bool:
    """Whether CAMPAIGN asks for the full campaigns, and not the short forms that CI runs."""
    size = os.environ.get("CAMPAIGN", "short")
    if size not in ("short", "full"):
        raise SystemExit(f"CAMPAIGN is {size!r}, but must be short or full")
    return size == "full"


def campaign_seed() -> int:
    return int(os.environ.get("CAMPAIGN_SEED", "1"))


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """In Markdown."""
    names = list(head)
    cells = ([f"{c:,}" if isinstance(c, int) else str(c) for c in row] for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in (names, ["---"] * len(names), *cells))


def publish(name: str, summary: str, details: str = "") -> None:
    """Print the summary, and keep it with the details under OUTPUT."""
    print(f"\n{summary}")
    OUTPUT.mkdir(parents=True, exist_ok=True)
    (OUTPUT / f"{name}.md").write_text(f"{summary}\n{details}")
