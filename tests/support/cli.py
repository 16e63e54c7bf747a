"""Runs the installed zecc command."""

import json
import subprocess
import sys
from pathlib import Path

ZECC = Path(sys.executable).with_name("zecc")


def run(*arguments, **options):
    command = [ZECC, *map(str, arguments)]
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(command, capture_output=True, text=True, timeout=1500, **options)


def output(*arguments, **options):
    result = run(*arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def values(*arguments):
    return json.loads(output(*arguments, "--json"))


def error(*arguments, status=2, **options):
    """Check that the command fails in one line, and return that line."""
    result = run(*arguments, **options)
    assert (result.returncode, result.stdout) == (status, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith("zecc: ")
    return line
