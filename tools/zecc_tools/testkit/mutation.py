"""Mutants: designs that are broken on purpose, to show that a check can fail."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Mutation(NamedTuple):
    """In the source with this file name, `old` becomes `new`."""

    file: str
    old: str
    new: str


def copy_with(mutations: Iterable[Mutation], sources: Iterable[Path], folder: Path) -> list[Path]:
    """Copy the sources into one folder, in order, and apply each mutation to its one place."""
    texts = {source.name: source.read_text() for source in sources}
    for file, old, new in mutations:
        if (count := texts.get(file, "").count(old)) != 1:
            raise ValueError(f"{file} holds {old!r} {count} times; a mutation needs it once")
        texts[file] = texts[file].replace(old, new)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [folder / name for name in texts]
