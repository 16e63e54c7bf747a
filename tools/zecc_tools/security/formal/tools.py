"""Yosys and the solvers, under the names that SymbiYosys calls them by."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from zecc_hw import ROOT, rtl_files
from zecc_tools.process import ToolError
from zecc_tools.testkit.mutation import Mutation, copy_with

PROPERTIES = ROOT / "hw" / "formal"
_BIN = Path(sys.executable).parent


def copy_sources(
    properties: Iterable[str], mutations: Iterable[Mutation], folder: Path
) -> list[Path]:
    """Start the folder afresh, with the RTL and these property modules in it."""
    shutil.rmtree(folder, ignore_errors=True)
    files = [*rtl_files(), *(PROPERTIES / f"zecc_proof_{name}.sv" for name in properties)]
    return copy_with(mutations, files, folder)


def elaborate(sources: Iterable[Path], top: str, profile: str, *parameters: str) -> str:
    """The Yosys command for a flat design. It leaves out the contents of the ROMs."""
    names = " ".join(source.name for source in sources)
    values = " -G ".join([f"Profile=128'h{profile.encode().hex()}", *parameters])
    return f"read_slang --threads 1 --ignore-initial --top {top} -G {values} {names}"


def _launchers(folder: Path) -> None:
    if not shutil.which("berkeley-abc"):
        raise ToolError("berkeley-abc is not installed; `make test-formal` installs it")
    python, here = shlex.quote(sys.executable), Path(__file__).parent
    scripts = {
        name: f'exec {shlex.quote(str(_BIN / f"yowasp-{name}"))} "$@"'
        for name in ("sby", "yosys", "yosys-smtbmc", "yosys-witness")
    }
    scripts["bitwuzla"] = f'exec {python} {shlex.quote(str(here / "smt_solver.py"))} "$@"'
    # Debian's ABC is older than SymbiYosys expects. It lacks pdr's -l, which only shapes the log,
    # keeps no trace from `sim3 -a`, and leaves out the last line break of other traces.
    edits = "s/ -v -l//; /sim3/s/; write_cex.*//"
    scripts["yosys-abc"] = (
        f'berkeley-abc -c "$(echo "$2" | sed "{edits}")" || exit\n'
        "find . -name trace.aiw -exec sed -i 's/# DONE/\\n&/' {} +"
    )
    folder.mkdir(exist_ok=True)
    for name, line in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / name).chmod(0o755)


def call(command: list[str], folder: Path, seconds: int) -> str:
    """Run one of the tools in the folder, and return what it printed."""
    _launchers(folder / "bin")
    environment = os.environ | {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            return process.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            process.send_signal(signal.SIGTERM)  # SymbiYosys then stops its solvers
            raise ToolError(f"{command[0]} took over {seconds} s in {folder}") from None
