"""docs/synthesis.json: each profile's figures, under the fingerprint of the design that gave them.

A profile's entry is its synthesis report and its `cycles`, by curve and command.
"""

import json
from typing import Any, TypedDict

from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES
from zecc_tools.report import cycles
from zecc_tools.report.published import CHIP_PROFILE
from zecc_tools.synth import asic, flow

PATH = ROOT / "docs/synthesis.json"
CHIP = "180 nm"


class Record(TypedDict):
    profiles: dict[str, dict[str, Any]]
    chip: dict[str, Any]


def read() -> Record:
    record: Record = json.loads(PATH.read_text()) if PATH.exists() else {"profiles": {}, "chip": {}}
    return record


def text(record: Record) -> str:
    return json.dumps(record, indent=1) + "\n"


def stale(record: Record) -> list[str]:
    """The profiles, and CHIP, whose figures are missing or are those of another design."""
    found = []
    for name, profile in PROFILES.items():
        entry = record["profiles"].get(name, {})
        counted = {curve: tuple(counts) for curve, counts in entry.get("cycles", {}).items()}
        same_design = entry.get("fingerprint") == flow.fingerprint_of(profile)
        if not same_design or counted != cycles.wanted(profile):
            found.append(name)
    if record["chip"].get("fingerprint") != asic.fingerprint_of(PROFILES[CHIP_PROFILE]):
        found.append(CHIP)
    return found
