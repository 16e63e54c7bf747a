"""The RTL's files: where the generated ones lie, and which ones a profile uses."""

import re
from pathlib import Path

from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES, Profile

GENERATED = ROOT / "ip_repo/zecc_1.0/src"
REGS_PACKAGE = GENERATED / "zecc_regs_pkg.sv"
UOP_PACKAGE = GENERATED / "zecc_uop_pkg.sv"
COMB_PACKAGE = GENERATED / "zecc_comb_pkg.sv"
# These two only lead from a profile's name to its own modules. They change when a profile is added,
# and no other profile's design does, so fingerprints leave them out.
PROFILE_INDEX = GENERATED / "zecc_profile.sv"
ROM_INDEX = GENERATED / "zecc_rom.sv"
INDEXES = (PROFILE_INDEX, ROM_INDEX)


def own_file(index: Path, profile: Profile) -> Path:
    """The module that an index chooses for a profile: its parameters, or its microcode."""
    return index.with_stem(f"{index.stem}_{profile.name.replace('-', '_')}")


def segment_names(profile: Profile) -> list[str]:
    """Each segment's formula, from the comments of the ROM, which spares compiling it again."""
    return re.findall(r"segments\[\d+\] = .*: (\w+)", own_file(ROM_INDEX, profile).read_text())


def files_of(profile: Profile) -> list[Path]:
    """All that a profile needs, packages first. A tool never elaborates the other modules."""
    blocks = {
        "gf2m": profile.wide or profile.compact,
        "wide": profile.wide,
        "compact": profile.compact,
        "prime": profile.prime,
        "shell": True,
        "top": True,
    }
    folders = (ROOT / "hw" / block for block, used in blocks.items() if used)
    return [
        *(REGS_PACKAGE, UOP_PACKAGE, *([COMB_PACKAGE] if profile.prime else [])),
        *(path for index in INDEXES for path in (own_file(index, profile), index)),
        *(path for folder in folders for path in sorted(folder.glob("*.sv"))),
    ]


def all_files() -> list[Path]:
    """What `make generate` lists in hw/zecc.f."""
    paths = {path for profile in PROFILES.values() for path in files_of(profile)}
    return sorted(paths, key=lambda path: (not path.stem.endswith("_pkg"), path))
