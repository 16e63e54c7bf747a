"""Speed-ups over MIRACL, mbedTLS and OpenSSL."""

from dataclasses import dataclass

from zecc_hw.curves import CURVES
from zecc_hw.profiles import DEFAULT_PROFILE
from zecc_tools.bench import OPERATIONS, PEERS, Json


@dataclass(frozen=True)
class Line:
    """One operation on one curve, by every implementation that has it."""

    curve: str
    operation: str
    rows: dict[str, Json]

    @property
    def best(self) -> Json | None:
        """The row of the quickest of the three libraries."""
        software = (row for name, row in self.rows.items() if name in PEERS)
        return min(software, key=lambda row: row["microseconds"], default=None)

    def speedup(self, core: str, subgroup_check: bool = True) -> float | None:
        """`subgroup_check` says whether the software makes one. The core always does."""
        if core not in self.rows or not self.best:
            return None
        fastest = min(
            row["microseconds"] - (0 if subgroup_check else row.get("subgroup_microseconds", 0))
            for name, row in self.rows.items()
            if name in PEERS
        )
        return float(fastest / self.rows[core]["microseconds"])


def lines(rows: list[Json]) -> list[Line]:
    found: dict[tuple[str, str], Line] = {}
    for row in rows:
        key = row["curve"], row["operation"]
        found.setdefault(key, Line(*key, {})).rows[row["implementation"]] = row
    return [found[c, o] for c in CURVES for o in OPERATIONS if (c, o) in found]


def cores(rows: list[Json]) -> list[str]:
    """Return the implementations that are hardware, the default profile first."""
    names = {row["implementation"] for row in rows if "driver" in row}
    return sorted(names, key=lambda name: (name != f"zecc-{DEFAULT_PROFILE}", name))
