"""Runs other programs, each with a timeout."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from zecc_tools._cache import BUILD_TIMEOUT_SECONDS

JOBS = f"-j{os.cpu_count() or 1}"


class ToolError(Exception):
    """A program is missing or failed. The message ends with its last output."""


def run(
    *command: object,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float = BUILD_TIMEOUT_SECONDS,
) -> str:
    """Return what a program prints on standard output. `env` adds to the environment."""
    words = list(map(str, command))
    # A calling make must not lend its flags.
    inherited = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS")}
    try:
        done = subprocess.run(
            words,
            cwd=cwd,
            env={**inherited, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
    except FileNotFoundError:
        raise ToolError(f"{words[0]} is not installed") from None
    except subprocess.TimeoutExpired:
        raise ToolError(f"{words[0]} did not end within {timeout} s") from None
    if done.returncode:
        output = done.stdout[-2000:] + done.stderr[-6000:]
        raise ToolError(f"{' '.join(words)} ended with {done.returncode}:\n{output}")
    return done.stdout
