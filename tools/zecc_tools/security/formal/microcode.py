"""Holds the real programs to the two rules that the proof of the prime engine's wipe assumes."""

from collections.abc import Iterator

from zecc_hw.compiler.link import Image
from zecc_hw.compiler.prime.isa import LOADER, PRIME, REGISTERS


def _fields(uop: int) -> dict[str, int]:
    fields = {}
    for name, width, _ in PRIME.fields:
        uop, fields[name] = divmod(uop, 1 << width)
    return fields


def violations(image: Image) -> Iterator[str]:
    for program in image.programs:
        if program.variant is None:
            continue
        name = f"{program.opcode} on {program.variant}"
        head = program.segments[0]
        first = _fields(image.lines[head.first].uop)
        marks = first["active"] or (first["start"] and first["target"] == LOADER)
        if not (marks and isinstance(head.rounds, int) and head.rounds > 0):
            yield f"{name} may begin with a word that does not mark the engine as used"
        for segment in program.segments:
            lines = image.lines[segment.first : segment.last + 1]
            if any(_fields(uop)["write_addr"] >= REGISTERS for uop in {uop for uop, _ in lines}):
                yield f"{name} writes past the registers that are wiped, in {segment.name}"
