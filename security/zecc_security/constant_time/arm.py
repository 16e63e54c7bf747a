"""The bare-metal build as it ships, in QEMU: each call must run alike for every key."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from zecc_cosim import baremetal, debian, qemu
from zecc_cosim.cross import WARNINGS
from zecc_cosim.tools import run
from zecc_hw import ROOT
from zecc_security.broken import Defect
from zecc_security.constant_time import HERE, LIBRARY, cases
from zecc_security.constant_time.defects import sources_with


class Call(NamedTuple):
    curve: str
    mode: str
    name: str


class Run(NamedTuple):
    key: str
    instructions: int
    addresses: str  # a hash of those of every instruction, load and store, in order
    stack_bytes: int


Runs = dict[Call, list[Run]]


def _plugin(folder: Path) -> Path:
    version = run("dpkg-query", "-W", "-f", "${source:Version}", "qemu-system-arm")
    includes = f"-isystem{debian.source(f'qemu={version}')}/include", f"-I{ROOT}/drivers/cosim"
    plugin = folder / "trace.so"
    run("gcc", "-O2", "-shared", "-fPIC", *WARNINGS, *includes, HERE / "trace.c", "-o", plugin)
    return plugin


def measure(
    folder: Path,
    curves: Sequence[str],
    keys: Sequence[str] = cases.KEY_NAMES,
    defects: Sequence[Defect] = (),
) -> Runs:
    sources = [HERE / "measure.c", HERE / "calls.c", ROOT / "drivers/tests/exercise.c"]
    sources += [cases.write(folder, curves, keys), *sources_with(defects, folder / "broken")]
    image = baremetal.build(sources, flags=[f"-I{ROOT}/drivers/baremetal/tests", f"-I{LIBRARY}"])
    trace = folder / "trace"
    plugin, to = (str(path).replace(",", ",,") for path in (_plugin(folder), trace))
    console = qemu.run(image, options=["-plugin", f"{plugin},to={to}"], timeout=3600)

    runs: Runs = defaultdict(list)
    for line, addresses in zip(console.splitlines(), trace.read_text().split()[1::2], strict=True):
        *call, key, instructions, stack = line.split()
        runs[Call(*call)].append(Run(key, int(instructions), addresses, int(stack)))
    return dict(runs)


def unequal_counts(runs: Runs) -> list[Call]:
    return [call for call, each in runs.items() if len({one.instructions for one in each}) > 1]


def unequal_addresses(runs: Runs) -> list[Call]:
    return [call for call, each in runs.items() if len({one.addresses for one in each}) > 1]
