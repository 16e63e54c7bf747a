"""Reading and writing results."""

import json
import os
import threading
from pathlib import Path

from zecc_tools.bench import BenchError, Json

FORMAT = 1


def replace(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, and never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def save(path: Path, results: Json) -> None:
    """Write JSON with a row on each line."""

    def show(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"  {json.dumps(row)}" for row in value) + "\n]"
        return json.dumps(value)

    members = (f'"{name}": {show(value)}' for name, value in {"format": FORMAT, **results}.items())
    replace(path, ("{" + ",\n".join(members) + "}\n").encode())


def load(path: Path) -> Json:
    try:
        results = json.loads(path.read_text())
    except FileNotFoundError:
        raise BenchError(f"{path} is missing; `make bench` writes it") from None
    except ValueError:
        results = None
    if not isinstance(results, dict) or results.get("format") != FORMAT or "rows" not in results:
        raise BenchError(f"{path} holds no results of format {FORMAT}; `make bench` writes them")
    return results
