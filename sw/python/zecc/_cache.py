"""The user's cache of built files.

The repository's tools share this file through a link, also where zecc is not installed. So it
imports only the standard library.
"""

import fcntl
import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

BUILD_TIMEOUT_SECONDS = 1800


def root() -> Path:
    if folder := os.environ.get("ZECC_CACHE_DIR"):
        return Path(folder).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser().absolute() / "zecc"


def fingerprint(*inputs: str | Path) -> str:
    """A string counts as it is, and a file or a folder by its name and contents."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            digest.update(item.encode() + b"\0")
            continue
        for file in sorted(item.rglob("*")) if item.is_dir() else [item]:
            if not file.is_dir() and "__pycache__" not in file.parts:
                digest.update(str(file.relative_to(item.parent)).encode() + file.read_bytes())
    return digest.hexdigest()[:16]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Let one process build while the others wait for it."""
    deadline = time.monotonic() + BUILD_TIMEOUT_SECONDS
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as lock:
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"another build holds {path}") from None
                time.sleep(0.2)
        yield
