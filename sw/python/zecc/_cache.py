"""The user's cache of built files.

The repository's tools share this file through a link, also where zecc is not installed. So it
imports only the standard library.
"""

import fcntl
import hashlib
import os
import time
from collections.abc import Callable, Iterator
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


def _checksum(contents: bytes) -> bytes:
    return hashlib.sha256(contents).hexdigest().encode()


def _write_durably(path: Path, contents: bytes) -> None:
    """An old file is replaced, not overwritten, since a running program may have it mapped."""
    partial = Path(f"{path}.partial")
    with partial.open("wb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def cached_file(path: Path, build: Callable[[], bytes]) -> Path:
    """Return `path`, after writing it anew if it is missing or does not match its checksum.

    Loading a damaged library can kill the process, so the check must come first.
    """
    checksum = Path(f"{path}.sha256")

    def is_intact() -> bool:
        try:
            return checksum.read_bytes() == _checksum(path.read_bytes())
        except OSError:
            return False

    if not is_intact():
        with locked(path.with_name("lock")):
            if not is_intact():
                contents = build()
                _write_durably(path, contents)
                _write_durably(checksum, _checksum(contents))
    return path
