"""Puts all of an engine's commands into one microcode memory, sharing what they have in common."""

from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import NamedTuple

from zecc_hw.compiler import CompileError, isa
from zecc_hw.compiler.assemble import Block, Constants, compile_stage
from zecc_hw.compiler.steps import Timing
from zecc_hw.curves import Curve
from zecc_hw.formulas import binary
from zecc_hw.formulas.machine import Stage
from zecc_hw.profiles import WideEngine


class Line(NamedTuple):
    """One word of the memory: a microinstruction, and how many cycles it stays."""

    uop: int
    cycles: int


class Segment(NamedTuple):
    """Lines `first` to `last`, run `rounds` times. The sequencer knows no other control flow."""

    first: int
    last: int
    rounds: int
    name: str


@dataclass(frozen=True)
class Program:
    curve: Curve
    opcode: str
    segments: list[Segment]
    stage_cycles: dict[str, int]
    uses_scalar: bool


@dataclass
class Image:
    lines: list[Line] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)
    constants: Constants = field(default_factory=Constants)

    def place(self, block: Block, field_index: int, name: str) -> Segment:
        """Find the block's lines in the memory, or add them."""
        lines: list[Line] = []
        for uop, run in groupby(isa.encode({**word, "field": field_index}) for word in block.words):
            cycles, longest = len(list(run)), 1 << isa.REPEAT_BITS
            lines += [Line(uop, min(longest, cycles - i)) for i in range(0, cycles, longest)]
        if block.rounds > 1 << isa.ROUND_BITS:
            raise CompileError(f"{name} has more than {1 << isa.ROUND_BITS} rounds")
        places = (i for i in range(len(self.lines)) if self.lines[i : i + len(lines)] == lines)
        first = next(places, len(self.lines))
        if first == len(self.lines):
            self.lines += lines
        return Segment(first, first + len(lines) - 1, block.rounds, name)

    def add(self, engine: WideEngine, curve: Curve, opcode: str, stages: list[Stage]) -> None:
        timing, field_index = (
            Timing(engine.latency, engine.interval),
            engine.fields.index(curve.field),
        )
        segments, cycles, uses_scalar = [], {}, False
        for stage in stages:
            name = stage.formula.__name__
            blocks = compile_stage(curve, stage, timing, self.constants)
            segments += [self.place(block, field_index, name) for block in blocks]
            cycles[name] = sum(len(block.words) * block.rounds for block in blocks)
            uses_scalar |= any("next_key_bit" in word for block in blocks for word in block.words)
        self.programs.append(Program(curve, opcode, segments, cycles, uses_scalar))


@cache
def link(engine: WideEngine, capacity: int) -> Image:
    """Compile every command for every curve of the engine, into `capacity` words at most."""
    image = Image()
    for curve in engine.curves:
        for opcode, stages in binary.commands(curve).items():
            image.add(engine, curve, opcode, stages)
    if len(image.lines) > capacity:
        raise CompileError(
            f"the microcode takes {len(image.lines)} words, but its memory holds {capacity}; "
            "raise microcode_words in the profile table"
        )
    return image
