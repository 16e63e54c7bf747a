"""Puts all of a profile's commands into one microcode memory, sharing what they have in common."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from zecc_hw.compiler import CompileError, compact, isa, prime
from zecc_hw.compiler.wide import assemble
from zecc_hw.curves import Curve, Form
from zecc_hw.formulas.commands import commands
from zecc_hw.formulas.parameters import ROUNDS
from zecc_hw.formulas.prime import machine as prime_machine
from zecc_hw.formulas.prime.commands import COMMANDS, Variant
from zecc_hw.profiles import CompactEngine, Engine, PrimeEngine, Profile, WideEngine

Stages = TypeVar("Stages")


class Line(NamedTuple):
    """One word of the memory: a microinstruction, and how many cycles it stays."""

    uop: int
    cycles: int


# The compact engine paces itself: its line counts down once, when the operation is done.
_UNTIL_DONE = 2


_TAKE_A_KEY = ("MUL", "ECDH", "PUBKEY", "SIGN")


class Loaded(NamedTuple):
    """A count that comes with the curve: its place in the engine's table."""

    place: int


# The rounds that blinding adds. They come with the command, and lie past every engine's table.
BLINDING = Loaded(32)
_HARDENED = "HARDENED_MUL"


class Segment(NamedTuple):
    """Lines `first` to `last`, run `rounds` times. The sequencer knows no other control flow."""

    first: int
    last: int
    rounds: int | Loaded
    name: str


@dataclass(frozen=True)
class Program:
    engine: int
    curve: Curve | None  # none if it runs on whatever curve is loaded
    opcode: str
    segments: list[Segment]
    checks_scalar: bool  # that it is from 1 to n-1
    variant: Variant | None = None


def _compress(uops: list[int]) -> list[Line]:
    lines: list[Line] = []
    for uop, run in groupby(uops):
        cycles, longest = len(list(run)), 1 << isa.REPEAT_BITS
        lines += [Line(uop, min(longest, cycles - i)) for i in range(0, cycles, longest)]
    return lines


def _times(times: int | str, table: list[str]) -> int | Loaded:
    return times if isinstance(times, int) else Loaded(table.index(times))


def _with_blinding(loop: Segment, blinded: bool) -> list[Segment]:
    return [loop._replace(rounds=BLINDING), loop] if blinded else [loop]


@dataclass
class Image:
    hardened: bool = False
    lines: list[Line] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)
    constants: assemble.Constants = field(default_factory=assemble.Constants)

    def place(self, lines: list[Line], times: int | Loaded, name: str) -> Segment:
        """Find the lines in the memory, or add them."""
        if isinstance(times, int) and times > 1 << isa.ROUND_BITS:
            raise CompileError(f"{name} has more than {1 << isa.ROUND_BITS} rounds")
        starts = (i for i, line in enumerate(self.lines) if line == lines[0])
        places = (i for i in starts if self.lines[i : i + len(lines)] == lines)
        first = next(places, len(self.lines))
        if first == len(self.lines):
            self.lines += lines
        return Segment(first, first + len(lines) - 1, times, name)

    def _offered(self, opcodes: dict[str, Stages]) -> Iterable[tuple[str, Stages]]:
        return (item for item in opcodes.items() if self.hardened or item[0] != _HARDENED)

    def add_wide(self, number: int, engine: WideEngine) -> None:
        for curve in engine.curves:
            extra = {"field": engine.fields.index(curve.field)}
            for opcode, stages in self._offered(commands(engine.ladder, curve.field.degree)):
                segments, uses_scalar = [], False
                for stage in stages:
                    for block in assemble.compile_stage(
                        curve, stage, engine.datapath, self.constants
                    ):
                        lines = _compress([isa.WIDE.encode(word | extra) for word in block.words])
                        segment = self.place(lines, block.rounds, stage.formula.__name__)
                        segments += _with_blinding(segment, stage.blinded and block.rounds > 1)
                        uses_scalar |= any("next_key_bit" in word for word in block.words)
                checks = uses_scalar and opcode != _HARDENED
                self.programs.append(Program(number, curve, opcode, segments, checks))

    def add_compact(self, number: int) -> None:
        for opcode, stages in self._offered(commands("lopez-dahab-loaded", None)):
            segments, uses_scalar = [], False
            compiled = [compact.compile_stage(stage) for stage in stages]
            if opcode == _HARDENED:
                compact.take_key_bits_ahead(compiled)
            for stage, words in zip(stages, compiled, strict=True):
                lines = [Line(isa.COMPACT.encode(word), _UNTIL_DONE) for word in words]
                times = _times(stage.times, list(ROUNDS))
                segment = self.place(lines, times, stage.formula.__name__)
                segments += _with_blinding(segment, stage.blinded)
                uses_scalar |= any("next_key_bit" in word for word in words)
            checks = uses_scalar and opcode != _HARDENED
            self.programs.append(Program(number, None, opcode, segments, checks))

    def add_prime(self, number: int, engine: PrimeEngine) -> None:
        idle, targets = self.place([Line(0, prime.FLUSH_WORDS)], 1, "flush"), prime.targets(engine)

        @cache
        def place_stage(
            narrow: bool, stage: prime_machine.Stage, owed: int
        ) -> tuple[list[Segment], int]:
            """`owed` idle words must come first. Return the segments, and what this stage owes."""
            words, drain, _ = prime.compile_stage(targets[narrow], stage)
            lines = _compress([prime.PRIME.encode(word) for word in words])
            wait = [Line(0, owed)] if owed else []
            if stage.times == 1:  # segments are scarcer than lines
                return [self.place(wait + lines, 1, stage.formula.__name__)], drain
            times = _times(stage.times, list(prime_machine.ROUNDS))
            before = [self.place(wait, 1, "drain")] if owed else []
            loop = self.place(lines, times, stage.formula.__name__)
            return [*before, *_with_blinding(loop, stage.blinded)], drain

        for variant, opcodes in COMMANDS.items():
            for opcode, stages in self._offered(opcodes) if variant.narrow in targets else ():
                segments, owed = [], 0
                for stage in stages:
                    placed, owed = place_stage(variant.narrow, stage, owed)
                    segments += placed
                if owed:
                    raise CompileError(f"{opcode} ends with a loop")
                checks = variant.form is Form.WEIERSTRASS and opcode in _TAKE_A_KEY
                self.programs.append(
                    Program(number, None, opcode, [*segments, idle], checks, variant)
                )


@cache
def link_engines(engines: tuple[Engine, ...], hardened: bool = False) -> Image:
    image = Image(hardened)
    for number, engine in enumerate(engines):
        if isinstance(engine, WideEngine):
            image.add_wide(number, engine)
        elif isinstance(engine, CompactEngine):
            image.add_compact(number)
        else:
            prime.prove(engine.max_bits)
            image.add_prime(number, engine)
    return image


def link(profile: Profile) -> Image:
    """Compile every command for every engine. Profiles with the same microcode get one object."""
    # A compact engine's microcode is the same for every digit size.
    engines = (CompactEngine(32) if e is profile.compact else e for e in profile.engines)
    image = link_engines(tuple(engines), profile.hardened)
    if len(image.lines) > profile.microcode_words:
        raise CompileError(
            f"the microcode of {profile.name} takes {len(image.lines)} words, but its memory holds "
            f"{profile.microcode_words}; raise microcode_words in the profile table"
        )
    return image
