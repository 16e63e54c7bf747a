"""A profile's linked programs as the words that hw/shell/zecc_programs.sv reads."""

from itertools import accumulate
from typing import NamedTuple

from zecc_hw import regmap
from zecc_hw.compiler import isa
from zecc_hw.compiler.link import Loaded, Program, Segment, link
from zecc_hw.compiler.prime import isa as prime_isa
from zecc_hw.profiles import Profile

OPCODE_BITS = VARIANT_BITS = 4  # that the tables are indexed by


class Rom(NamedTuple):
    name: str
    width: int
    address_bits: int
    words: list[tuple[int, str]]  # from address 0, each with its comment


def _curves_of(program: Program) -> str:
    if variant := program.variant:
        return f"{'narrow' if variant.narrow else 'wide'} {variant.form.name.capitalize()}"
    return program.curve.name if program.curve else "any binary curve"


def _address(row: int, program: Program) -> int:
    return row << OPCODE_BITS | regmap.code("opcode", program.opcode)


class Microcode:
    def __init__(self, profile: Profile) -> None:
        self.image = link(profile)
        # Programs that are the same share their segments.
        self._distinct = {tuple(program.segments): program for program in self.image.programs}
        starts = list(accumulate(map(len, self._distinct), initial=0))
        self._starts = dict(zip(self._distinct, starts, strict=False))
        self.segment_bits = starts[-1].bit_length()
        self.line_bits = (profile.microcode_words - 1).bit_length()
        formats = {
            isa.WIDE.bits: profile.wide,
            isa.COMPACT.bits: profile.compact,
            prime_isa.PRIME.bits: profile.prime,
        }
        self.uop_bits = max(bits for bits, engine in formats.items() if engine)

    def _entry(self, program: Program) -> int:
        return program.checks_scalar << self.segment_bits | self._starts[tuple(program.segments)]

    def binary_entries(self, curve_bits: int) -> list[int]:
        """By curve and opcode. Curve 0 stands for the one that the compact engine has loaded."""
        words = [0] * (1 << curve_bits + OPCODE_BITS)
        for program in self.image.programs:
            if not program.variant:
                row = program.curve.id if program.curve else 0
                words[_address(row, program)] = self._entry(program)
        return words

    def _prime_entries(self) -> list[tuple[int, str]]:
        """By variant and opcode, with a top bit that says that there is such a program."""
        words = {}
        for program in self.image.programs:
            if program.variant:
                form, narrow, table = program.variant
                address = _address(form << 2 | narrow << 1 | table, program)
                word = 2 << self.segment_bits | self._entry(program)
                words[address] = word, f"{_curves_of(program)} {program.opcode}"
        return [words.get(address, (0, "")) for address in range(max(words, default=-1) + 1)]

    def _segment_word(self, segment: Segment, ends: bool) -> int:
        rounds = segment.rounds
        count = rounds.place if isinstance(rounds, Loaded) else isa.count(rounds, isa.ROUND_BITS)
        word = (ends << 1 | isinstance(rounds, Loaded)) << isa.ROUND_BITS + 1 | count
        word = word << 1 | (segment.first == segment.last)
        word = word << self.line_bits | max(segment.first, segment.last - 1)
        return word << self.line_bits | segment.first

    def roms(self) -> list[Rom]:
        segments = []
        names: dict[int, str] = {}
        for program in self._distinct.values():
            curves = _curves_of(program)
            for number, segment in enumerate(program.segments, 1):
                word = self._segment_word(segment, ends=number == len(program.segments))
                segments.append((word, f"{curves} {program.opcode}: {segment.name}"))
                names.setdefault(segment.first, f"{curves}: {segment.name}")
        lines = [
            (isa.count(line.cycles, isa.REPEAT_BITS) << self.uop_bits | line.uop, names.get(at, ""))
            for at, line in enumerate(self.image.lines)
        ]
        return [
            Rom("entry", self.segment_bits + 2, VARIANT_BITS + OPCODE_BITS, self._prime_entries()),
            Rom("segment", 4 + isa.ROUND_BITS + 2 * self.line_bits, self.segment_bits, segments),
            Rom("line", 1 + isa.REPEAT_BITS + self.uop_bits, self.line_bits, lines),
        ]
