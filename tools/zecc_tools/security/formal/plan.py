"""Which profiles each check runs on. The full form takes all of them."""

from zecc_hw.profiles import DEFAULT_PROFILE, PROFILES
from zecc_tools.security import is_full
from zecc_tools.security.formal.proofs import AXI, NON_INTERFERENCE, WIPE, Proof

# The default profile is hardened and has all three engines; the other is plain, and small.
_SHORT = (DEFAULT_PROFILE, "serial163")


def profiles() -> list[str]:
    return list(PROFILES if is_full() else _SHORT)


def proofs() -> list[tuple[Proof, str]]:
    # The slave has no parameter, and its proof cuts the core away, so one profile stands for all.
    return [
        (AXI, _SHORT[1]),
        *((proof, name) for proof in (NON_INTERFERENCE, WIPE) for name in profiles()),
    ]
