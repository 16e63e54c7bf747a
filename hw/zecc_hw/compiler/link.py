"""Puts all of a profile's commands into one microcode memory, sharing what they have in common."""

from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import NamedTuple

from zecc_hw.compiler import CompileError, compact, isa
from zecc_hw.compiler.wide import assemble
from zecc_hw.curves import Curve
from zecc_hw.formulas.commands import commands
from zecc_hw.profiles import Profile, WideEngine


class Line(NamedTuple):
    """One word of the memory: a microinstruction, and how many cycles it stays."""

    uop: int
    cycles: int


# The compact engine paces itself: its line counts down once, when the operation is done.
_UNTIL_DONE = 2


class Segment(NamedTuple):
    """Lines `first` to `last`, run `rounds` times. The sequencer knows no other control flow."""

    first: int
    last: int
    rounds: int | str  # a number, or the name of one that the driver loads
    name: str


@dataclass(frozen=True)
class Program:
    engine: int
    curve: Curve | None  # none if it runs on whatever curve is loaded
    opcode: str
    segments: list[Segment]
    uses_scalar: bool


def _compress(uops: list[int]) -> list[Line]:
    lines: list[Line] = []
    for uop, run in groupby(uops):
        cycles, longest = len(list(run)), 1 << isa.REPEAT_BITS
        lines += [Line(uop, min(longest, cycles - i)) for i in range(0, cycles, longest)]
    return lines


@dataclass
class Image:
    lines: list[Line] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)
    constants: assemble.Constants = field(default_factory=assemble.Constants)

    def place(self, lines: list[Line], times: int | str, name: str) -> Segment:
        """Find the lines in the memory, or add them."""
        if isinstance(times, int) and times > 1 << isa.ROUND_BITS:
            raise CompileError(f"{name} has more than {1 << isa.ROUND_BITS} rounds")
        places = (i for i in range(len(self.lines)) if self.lines[i : i + len(lines)] == lines)
        first = next(places, len(self.lines))
        if first == len(self.lines):
            self.lines += lines
        return Segment(first, first + len(lines) - 1, times, name)

    def add_wide(self, number: int, engine: WideEngine) -> None:
        for curve in engine.curves:
            extra = {"field": engine.fields.index(curve.field)}
            for opcode, stages in commands(engine.ladder, curve.field.degree).items():
                segments, uses_scalar = [], False
                for stage in stages:
                    for block in assemble.compile_stage(
                        curve, stage, engine.datapath, self.constants
                    ):
                        lines = _compress([isa.WIDE.encode(word | extra) for word in block.words])
                        segments.append(self.place(lines, block.rounds, stage.formula.__name__))
                        uses_scalar |= any("next_key_bit" in word for word in block.words)
                self.programs.append(Program(number, curve, opcode, segments, uses_scalar))

    def add_compact(self, number: int) -> None:
        for opcode, stages in commands("lopez-dahab-loaded", None).items():
            segments, uses_scalar = [], False
            for stage in stages:
                words = compact.compile_stage(stage)
                lines = [Line(isa.COMPACT.encode(word), _UNTIL_DONE) for word in words]
                segments.append(self.place(lines, stage.times, stage.formula.__name__))
                uses_scalar |= any("next_key_bit" in word for word in words)
            self.programs.append(Program(number, None, opcode, segments, uses_scalar))


@cache
def _link(wide: WideEngine | None, has_compact: bool) -> Image:
    image = Image()
    if wide:
        image.add_wide(0, wide)
    if has_compact:
        image.add_compact(1 if wide else 0)
    return image


def link(profile: Profile) -> Image:
    """Compile every command for every engine. Profiles with the same microcode get one object."""
    image = _link(profile.wide, profile.compact is not None)
    if len(image.lines) > profile.microcode_words:
        raise CompileError(
            f"the microcode of {profile.name} takes {len(image.lines)} words, but its memory holds "
            f"{profile.microcode_words}; raise microcode_words in the profile table"
        )
    return image
