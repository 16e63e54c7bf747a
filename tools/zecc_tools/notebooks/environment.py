"""The Python packages of a PYNQ image, in folders outside the checkout."""

import sys
from pathlib import Path

from zecc_tools.cache import cached
from zecc_tools.process import run

PYNQ_RELEASES = ("3.1.2", "3.0.1")

_REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def _install(folder: Path, *arguments: object, path: str = "") -> None:
    # With either variable, pynq's setup.py would download overlays and move notebooks about.
    clean = ("env", "-u", "BOARD", "-u", "PYNQ_JUPYTER_NOTEBOOKS")
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile")
    run(*clean, *pip, "--target", folder, *arguments, env={"PYTHONPATH": path})


def libraries() -> Path:
    """Jupyter, matplotlib, cryptography, and what pynq needs; but not pynq, as on a laptop."""
    return cached(
        "notebooks",
        lambda folder: _install(folder, "-r", _REQUIREMENTS),
        _REQUIREMENTS,
        sys.implementation.cache_tag,
    )


def pynq(release: str = PYNQ_RELEASES[0]) -> Path:
    path = str(libraries())
    return cached(
        f"pynq-{release}",
        lambda folder: _install(folder, "--no-build-isolation", f"pynq=={release}", path=path),
        path,
    )
