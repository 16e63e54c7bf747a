"""Follows every wire that leaves a secret, through the whole top with nothing cut or reduced.

Where no wire leads, no value can, at any time. This also shows that the wipe's proof has left out
no register that a secret can reach.
"""

from collections.abc import Sequence
from typing import NamedTuple

from zecc_tools.process import ToolError
from zecc_tools.security.formal import sby, tools
from zecc_tools.security.formal.netlist import Netlist, Node
from zecc_tools.security.formal.proofs import CORE, WIPE
from zecc_tools.testkit.mutation import Mutation

_SECRETS = ("u_scalar.*memory", "u_secrets.*.memory", "*.u_scalar_check.expected_q")
_VERDICTS = ("engine_error", "scalar_zero", "scalar_below_order", "wrong_bits")
_RESULTS = "u_window.g_result*.memory"
_PROOF = "u_proof_"  # in the name of each instance of a property module
_BUS = ("s_axi_*", "irq")
_TIMING = (
    *("tick", "will_hold", "engine_wiped", "uops", "finished", "next_key_bit", "store"),
    *("prepare", "run", "wipe", "done", "cycles", "load_addr", "store_addr"),
)


class Flow(NamedTuple):
    """The lists name what a secret can reach and must not."""

    registers: int  # bits that can hold a secret
    memories: int  # likewise
    bus: list[str]
    timing: list[str]
    addresses: list[str]
    unwiped: list[str]  # no goal of the wipe's proof looks at these

    @property
    def leaks(self) -> list[str]:
        return [*self.bus, *self.timing, *self.addresses, *self.unwiped]


def _netlist(profile: str, mutations: Sequence[Mutation], tag: str) -> Netlist:
    folder = sby.FOLDER / f"flow-{profile}-{tag}"
    sources = tools.copy_sources(WIPE.properties, mutations, folder)
    script = [tools.elaborate(sources, WIPE.top, profile), "opt_clean", "write_json netlist.json"]
    log = tools.call(["yosys", "-q", "-p", "; ".join(script)], folder, sby.TIMEOUT_SECONDS)
    if not (path := folder / "netlist.json").exists():
        raise ToolError(f"Yosys could not read the design in {folder}: {log[-400:]}")
    return Netlist(path)


def follow(profile: str, mutations: Sequence[Mutation] = (), tag: str = "check") -> Flow:
    netlist = _netlist(profile, mutations, tag)

    def in_core(*patterns: str) -> set[Node]:
        return netlist.find(*(f"{CORE}.{pattern}" for pattern in patterns))

    def of_design(nodes: set[Node]) -> list[str]:
        names = (name for name in netlist.names(nodes) if _PROOF not in name)
        return [name.removeprefix(f"{CORE}.") for name in names]

    for name in (*_VERDICTS, *_TIMING):
        if not netlist.has(f"{CORE}.{name}"):
            raise ToolError(f"zecc_core has no signal {name}; update {__name__}")
    reached = netlist.influenced_by(in_core(*_SECRETS), ends=in_core(*_VERDICTS, _RESULTS))
    if not in_core(_RESULTS) & reached:
        raise ToolError("no secret reaches a result: have signals been renamed in the RTL?")
    holders = reached & netlist.state & netlist.outside(_PROOF)
    memories = sum(isinstance(node, str) for node in holders)
    return Flow(
        registers=len(holders) - memories,
        memories=memories,
        bus=of_design(reached & netlist.find(*_BUS)),
        timing=of_design(reached & in_core(*_TIMING)),
        addresses=of_design(reached & netlist.addresses),
        unwiped=of_design(holders - netlist.asserted_by("*.goal_*_wiped")),
    )
