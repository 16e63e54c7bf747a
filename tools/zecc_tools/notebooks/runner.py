"""Executes a notebook in a real Jupyter kernel."""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from zecc_tools.notebooks import NOTEBOOKS, environment

CELL_TIMEOUT_SECONDS = 1500  # the first cell may have to build a simulator

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class CellError(Exception):
    """A cell raised. The message holds its source and the traceback."""


def notebooks() -> list[Path]:
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def execute(path: Path, *, folders: Sequence[Path] = (), startup: str = "") -> str:
    """Run a notebook in its own folder, and return the file's text with the new outputs.

    The kernel imports from `folders` too, and runs `startup` before the first cell.
    """
    libraries = environment.libraries()
    if str(libraries) not in sys.path:
        sys.path.insert(0, str(libraries))
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or ipykernel's debugger prints a warning
    import nbformat  # type: ignore[import-not-found]
    from jupyter_client.kernelspec import KernelSpecManager  # type: ignore[import-not-found]
    from jupyter_client.manager import AsyncKernelManager  # type: ignore[import-not-found]
    from nbclient import NotebookClient  # type: ignore[import-not-found]
    from nbclient.exceptions import CellExecutionError  # type: ignore[import-not-found]

    notebook: Any = nbformat.read(str(path), as_version=4)
    if startup:
        notebook.cells.insert(0, nbformat.v4.new_code_cell(startup))
    with tempfile.TemporaryDirectory(prefix="zecc-") as folder:
        # With no folder of kernels, "python3" is this interpreter, whatever the user has installed.
        manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=f"{folder}/kernel.json",
            transport="ipc",
            ip=f"{folder}/kernel",
        )
        client = NotebookClient(
            notebook,
            km=manager,
            timeout=CELL_TIMEOUT_SECONDS,
            startup_timeout=300,
            record_timing=False,
            resources={"metadata": {"path": str(path.parent)}},
        )
        variables = {
            "PYTHONPATH": os.pathsep.join(map(str, (*folders, libraries))),
            "IPYTHONDIR": folder,
            "MPLCONFIGDIR": str(libraries / "matplotlib-cache"),
        }
        try:
            client.execute(env=os.environ | variables, cleanup_kc=True)
        except CellExecutionError as error:
            raise CellError(f"{path.name}: {error}") from None
    if startup:
        del notebook.cells[0]
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = _joined(cell.outputs)
    return f"{nbformat.writes(notebook)}\n"


def _joined(outputs: list[Any]) -> list[Any]:
    """A kernel cuts printed text into pieces by time, which differs from run to run."""
    joined: list[Any] = []
    for output in outputs:
        if joined and output.output_type == "stream" and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
