"""Runs the program in QEMU against the RTL. Every figure from here is an estimate."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from zecc_tools._cache import fingerprint
from zecc_tools.bench import BenchError, Json, build, files, records, toolchain
from zecc_tools.bench.progress import Watcher
from zecc_tools.bench.selection import Selection
from zecc_tools.cache import cache_folder
from zecc_tools.cosim import baremetal, linux, module, qemu

KEYS = 3  # counts repeat, so only another key gives another sample
_TIMEOUT_SECONDS = 1800


def _on_line(watch: Watcher) -> Callable[[str], object]:
    return lambda line: (record := records.parse_line(line)) and watch(record)


def shell(
    script: str,
    guest_files: Mapping[str, Path],
    chosen: Selection,
    watch: Watcher,
    trees: Sequence[Path] = (),
) -> str:
    """Run a script on Linux, with the first profile and the driver of a selection."""
    guest_files = dict(guest_files)
    if chosen.driver == "module":
        guest_files["/zecc.ko"] = module.build(False)
        script = f"insmod /zecc.ko\n{script}"
    return linux.boot(
        f"export BENCH_CLOCK=probe\n{script}\n",
        files=guest_files,
        trees=trees,
        node="module" if chosen.driver == "module" else "uio",
        checked=False,
        profile=chosen.profiles[0],
        estimate=True,
        timeout=_TIMEOUT_SECONDS,
        on_line=_on_line(watch),
    )


def _toolchain(chosen: Selection) -> toolchain.Toolchain:
    if chosen.driver == "bare-metal":
        return toolchain.bare_metal(2 * qemu.timer_hz(estimate=True), probe=True)
    return toolchain.LINUX


def software(chosen: Selection) -> Sequence[build.Adapter]:
    return build.peers(_toolchain(chosen), chosen.implementations, chosen.miracl)


def run(chosen: Selection, settings: Sequence[str], watch: Watcher) -> list[Json]:
    """Boot the program once, and return its records."""
    tools, arguments = _toolchain(chosen), " ".join(settings)
    if chosen.driver == "bare-metal":
        program = build.program(tools, software(chosen), arguments)
        console = qemu.run(
            baremetal.build([], libraries=[program], estimate=True),
            profile=chosen.profiles[0],
            estimate=True,
            timeout=_TIMEOUT_SECONDS,
            on_line=_on_line(watch),
        )
        return records.parse(console)
    program = build.program(tools, software(chosen))
    found = records.parse(shell(f"/bench {arguments}", {"/bench": program}, chosen, watch))
    if not found[0]["neon"]:
        raise BenchError("the guest shows no NEON, so OpenSSL would be slower than on a Zynq")
    return found


def _cache(chosen: Selection, name: str) -> Path:
    """Software's figures follow from its binaries, the harness and the cost of an instruction."""
    costs = repr((qemu.INSTRUCTION_PS, qemu.ACCESS_CYCLES, chosen.keys or KEYS))
    binaries = (adapter.path for adapter in software(chosen) if adapter.name == name)
    key = fingerprint(costs, build.harness(_toolchain(chosen)), *binaries)
    return cache_folder() / f"bench-rows-{key}"


def rows(chosen: Selection, watch: Watcher, time_software: bool = True) -> list[Json]:
    """Check the selection and time it, on its first profile. Software is timed only once."""
    present = list(dict.fromkeys(adapter.name for adapter in software(chosen)))
    wanted = [name for name in present if name in chosen.implementations]
    folders = {name: _cache(chosen, name) for name in wanted if time_software}
    cache = {
        (name, curve, operation): folder / f"{curve}-{operation}.json"
        for name, folder in folders.items()
        for curve in chosen.curves
        for operation in chosen.operations
    }
    missing = {name for (name, *_), path in cache.items() if not path.exists()}
    own = ["zecc"] * ("zecc" in chosen.implementations)
    settings = [
        *chosen.settings(KEYS, repeats=1),
        f"implementations={','.join(wanted + own)}",
        f"time={','.join([*sorted(missing), *own])}",
    ]
    found = records.rows(run(chosen, settings, watch), estimated=True, khz=chosen.khz)

    for key, path in cache.items():
        if key[0] in missing:
            same = [r for r in found if (r["implementation"], r["curve"], r["operation"]) == key]
            files.save(path, {"rows": same})
        else:
            found += files.load(path)["rows"]
    return found
