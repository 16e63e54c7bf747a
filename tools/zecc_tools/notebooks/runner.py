"""Executes a notebook in a real Jupyter kernel."""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from zecc_tools.notebooks import NOTEBOOKS, environment
from zecc_tools.process import ToolError, run


class CellError(ToolError):
    """A cell raised. The message holds its source and the traceback."""


def notebooks() -> list[Path]:
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def execute(path: Path, *, folders: Sequence[Path] = (), startup: str = "") -> str:
    """Run a notebook in its own folder, and return the file's text with the new outputs.

    The kernel imports from `folders` too, and runs `startup` before the first cell.
    """
    libraries = environment.libraries()
    with tempfile.TemporaryDirectory(prefix="zecc-") as folder:
        variables = {
            "PYTHONPATH": os.pathsep.join(map(str, (*folders, libraries))),
            "IPYTHONDIR": folder,
            "MPLCONFIGDIR": str(libraries / "matplotlib-cache"),
            "PYDEVD_DISABLE_FILE_VALIDATION": "1",  # or ipykernel's debugger prints a warning
        }
        client = (sys.executable, "-m", "zecc_tools.notebooks.client")
        run(*client, path, folder, startup, env=variables)
        if (error := Path(folder, "error")).exists():
            raise CellError(f"{path.name}: {error.read_text(encoding='utf-8')}")
        return Path(folder, "notebook").read_text(encoding="utf-8")
