"""Time and memory of the `zecc` command on this machine, from process start to exit."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import zecc
from zecc_tools.process import ToolError

RUNS = 11
_TIMEOUT = ("timeout", "--foreground", "3600")


@contextmanager
def _keys(profile: str, curve: str) -> Iterator[Path]:
    """A folder with `key` and `peer`. Making them builds the simulator, which is not timed."""
    with tempfile.TemporaryDirectory() as name, zecc.open("sim", profile=profile) as device:
        folder = Path(name)
        (folder / "key").write_bytes(device.generate_key(curve).private_bytes())
        (folder / "peer").write_bytes(device.generate_key(curve).public_key().public_bytes())
        yield folder


def _cost(folder: Path, script: str) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of a shell script, in which "$@" is `zecc`."""
    command = (*_TIMEOUT, "sh", "-c", script, "sh", sys.executable, "-m", "zecc")
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise ToolError("zecc failed, for the reason above")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def ecdh(profile: str, curve: str) -> str:
    with _keys(profile, curve) as folder:
        runs = [_cost(folder, f'"$@" ecdh --profile {profile} key peer') for _ in range(RUNS)]
    seconds, peaks = zip(*runs, strict=True)
    return (
        f"zecc ecdh on {curve}, profile {profile}: {statistics.median(seconds):.2f} s "
        f"(median of {RUNS}), at most {max(peaks):.0f} MB"
    )


def sign(profile: str, curve: str, megabytes: int, piped: bool) -> str:
    command = f'"$@" sign --profile {profile} -o signature key'
    with _keys(profile, curve) as folder:
        with (folder / "message").open("wb") as file:
            file.truncate(megabytes * 1_000_000)  # sparse, so the disk's speed does not count
        seconds, peak = _cost(
            folder, f"cat message | {command} -" if piped else f"{command} message"
        )
    return (
        f"zecc sign of {megabytes} MB from a {'pipe' if piped else 'file'} on {curve}, "
        f"profile {profile}: {seconds:.1f} s, at most {peak:.0f} MB"
    )
