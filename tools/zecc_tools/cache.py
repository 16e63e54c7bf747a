"""Keeps what the tools build outside the checkout, under a fingerprint of its inputs."""

import shutil
from collections.abc import Callable
from pathlib import Path

from zecc_tools._cache import fingerprint, locked, root

__all__ = ["cache_folder", "cached", "locked"]


def cache_folder() -> Path:
    return root() / "tools"


def cached(name: str, build: Callable[[Path], object], *inputs: str | Path) -> Path:
    """Return the folder that `build` has filled, and call it only if an input has changed.

    A path counts by its contents. To depend on another cached folder, pass it as a string.
    """
    folder = cache_folder() / f"{name}-{fingerprint(*inputs)}"
    done = folder / ".done"
    if not done.exists():
        with locked(Path(f"{folder}.lock")):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                done.touch()
    return folder
