"""Boots Linux beside the core, and runs a shell script in it."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Literal

from zecc_hw import ROOT
from zecc_tools.cache import cached
from zecc_tools.cosim import debian, qemu
from zecc_tools.cosim.kernel import kernel, source
from zecc_tools.process import run

Node = Literal["uio", "module", "none"]

_FILES = ROOT / "tools/cosim/linux"
_COMPLAINT = re.compile(r"WARNING:|BUG[: ]|Oops|Kernel panic|nobody cared|INFO: (trying|task|rcu)")
_ARGUMENTS = "console=ttyPS0 loglevel=5 panic=-1"
_WIRING = "reg = <0x40000000 0x10000>; interrupt-parent = <&intc>; interrupts = <0 29 4>;"
# The core's node, and what it adds to the kernel's arguments. The first is the PYNQ image's.
_NODES: dict[Node, tuple[str, str]] = {
    "uio": (
        f'fabric@40000000 {{ compatible = "generic-uio"; {_WIRING} }};',
        "uio_pdrv_genirq.of_id=generic-uio clk_ignore_unused",
    ),
    "module": (
        f'crypto@40000000 {{ compatible = "zecc,ecc-core"; {_WIRING} clocks = <&clkc 15>; }};',
        "",
    ),
    "none": ("", "uio_pdrv_genirq.of_id=generic-uio clk_ignore_unused"),
}


def _device_tree(folder: Path, node: Node, more: str, estimate: bool) -> Path:
    text = (_FILES / "machine.dts").read_text()
    text += f"&timer_clock {{ clock-frequency = <{qemu.timer_hz(estimate)}>; }};\n"
    text += f"&amba {{ {_NODES[node][0]} }};\n{more}\n"
    (folder / "machine.dts").write_text(text)
    includes = source() / "arch/arm/boot/dts"
    run("dtc", "-q", "-i", includes, "-o", "machine.dtb", "machine.dts", cwd=folder)
    return folder / "machine.dtb"


def _pack(archive: IO[bytes], tree: Path) -> None:
    """The kernel unpacks one archive after another, so later trees lie over earlier ones."""
    paths = (path.relative_to(tree) for path in sorted(tree.rglob("*")))
    names = [str(path) for path in paths if path.parts[:3] != ("usr", "share", "doc")]
    subprocess.run(
        ("cpio", "--quiet", "--null", "-o", "-H", "newc", "-R", "0:0"),
        input="\0".join(names).encode(),
        stdout=archive,
        cwd=tree,
        check=True,
        timeout=300,
    )


def _system() -> list[Path]:
    """A shell, and glibc without its character sets."""
    libc = debian.armhf("libc6", "libgcc-s1", dependencies=False)

    def trim(folder: Path) -> None:
        shutil.copytree(libc / "lib", folder / "root/lib", symlinks=True)

    return [debian.armhf("busybox-static"), cached("guest-libc", trim, str(libc)) / "root"]


def boot(
    script: str,
    *,
    files: Mapping[str, Path] | None = None,
    trees: Sequence[Path] = (),
    node: Node = "uio",
    dts: str = "",
    checked: bool = True,
    profile: str = "z7020",
    estimate: bool = False,
    timeout: float = 900,
    on_line: Callable[[str], object] | None = None,
) -> str:
    """Run `script` as root under `sh -e`, and return the console.

    `files` maps the guest's paths to the host's, and `trees` are laid over its root. Raise
    GuestError if the script fails or the kernel complains.
    """
    image = kernel(checked) / "arch/arm/boot/zImage"
    with tempfile.TemporaryDirectory(prefix="zecc-guest-") as name:
        folder = Path(name)
        root = folder / "root"
        for inside, outside in {"/init": _FILES / "init.sh", **(files or {})}.items():
            target = root / inside.lstrip("/")
            target.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if outside.is_dir() else shutil.copy)(outside, target)
        (root / "script").write_text(script)
        (root / "marker").write_text(qemu.MARKER + "\n")
        with (folder / "root.cpio").open("ab") as archive:
            for tree in (*_system(), *trees, root):
                _pack(archive, tree)
        arguments = f"{_ARGUMENTS} {_NODES[node][1]}" + " slub_debug=P,kmalloc-*" * checked
        options = (
            *("-dtb", _device_tree(folder, node, dts, estimate)),
            *("-initrd", folder / "root.cpio", "-append", arguments),
        )
        console = qemu.run(
            image,
            profile=profile,
            estimate=estimate,
            timeout=timeout,
            options=options,
            on_line=on_line,
        )
    if complaint := _COMPLAINT.search(console):
        raise qemu.GuestError("the kernel complained", console[: complaint.start() + 6000])
    return console
