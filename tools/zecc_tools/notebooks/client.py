"""Jupyter's side of runner.execute. It is a process of its own, among the PYNQ image's packages.

Its arguments are the notebook, a folder for the result, and code to run before the first cell.
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

CELL_TIMEOUT_SECONDS = 1500  # the first cell may have to build a simulator

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def _joined(outputs: list[Any]) -> list[Any]:
    """A kernel cuts printed text into pieces by time, which differs from run to run."""
    joined: list[Any] = []
    for output in outputs:
        if joined and output.output_type == "stream" and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def execute(path: Path, folder: Path, startup: str) -> None:
    """Write the file `notebook`, or `error` if a cell raises."""
    notebook = nbformat.read(str(path), as_version=4)
    if startup:
        notebook.cells.insert(0, nbformat.v4.new_code_cell(startup))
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
    try:
        client.execute(cleanup_kc=True)
    except CellExecutionError as error:
        (folder / "error").write_text(str(error), encoding="utf-8")
        return
    if startup:
        del notebook.cells[0]
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = _joined(cell.outputs)
    (folder / "notebook").write_text(f"{nbformat.writes(notebook)}\n", encoding="utf-8")


if __name__ == "__main__":
    execute(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
