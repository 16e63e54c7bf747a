"""Keeps what the tools build outside the checkout, under a fingerprint of its inputs."""

import fcntl
import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from zecc_tools.process import BUILD_TIMEOUT_SECONDS, ToolError


def cache_folder() -> Path:
    if folder := os.environ.get("ZECC_CACHE_DIR"):
        return Path(folder).absolute() / "tools"
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "zecc/tools"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    deadline = time.monotonic() + BUILD_TIMEOUT_SECONDS
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as lock:
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise ToolError(f"another build holds {path}") from None
                time.sleep(0.2)
        yield


def _fingerprint(inputs: tuple[str | Path, ...]) -> str:
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            digest.update(item.encode() + b"\0")
            continue
        for file in sorted(item.rglob("*")) if item.is_dir() else [item]:
            if not file.is_dir() and "__pycache__" not in file.parts:
                digest.update(str(file.relative_to(item.parent)).encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def cached(name: str, build: Callable[[Path], object], *inputs: str | Path) -> Path:
    """Return the folder that `build` has filled, and call it only if an input has changed.

    A path counts by its contents. To depend on another cached folder, pass it as a string.
    """
    folder = cache_folder() / f"{name}-{_fingerprint(inputs)}"
    done = folder / ".done"
    if not done.exists():
        with locked(Path(f"{folder}.lock")):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                done.touch()
    return folder
