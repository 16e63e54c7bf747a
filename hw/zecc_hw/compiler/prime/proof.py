"""Runs the bounds proof for the moduli that come closest to overflowing the engine."""

from collections.abc import Iterator
from functools import cache

from zecc_hw import gfp
from zecc_hw.compiler import CompileError
from zecc_hw.formulas.prime.bounds import BoundError, Bounds
from zecc_hw.formulas.prime.commands import COMMANDS
from zecc_hw.formulas.prime.field import divstep_blocks


def prove_length(bits: int, fold_bits: int) -> None:
    """For every odd modulus of this length, whose fold is no longer than `fold_bits`.

    The largest modulus makes the largest values; the smallest is hardest to reduce to.
    """
    rounds = {"scalar_bits": bits + 1, "field_bits": bits, "divstep_blocks": divstep_blocks(bits)}
    for p in ((1 << bits) - 1, (1 << bits - 1) + 1):
        machine = Bounds(p, min(p, 1 << fold_bits), gfp.digits(fold_bits))
        for form, opcodes in COMMANDS.items():
            for opcode, stages in opcodes.items():
                try:
                    machine.prove(stages, rounds)
                except BoundError as error:
                    where = f"{form.name.lower()} {opcode}, for a modulus of {bits} bits"
                    raise CompileError(f"{where}: {error}") from None


def tightest(max_bits: int) -> Iterator[tuple[int, int]]:
    """The lengths that leave R the least slack, and those that fill the top limb most."""
    for limit in sorted({gfp.NARROW_BITS, max_bits}):
        extra = gfp.FOLD_BITS + gfp.SLACK_BITS
        bits = limit - (limit + extra) % gfp.DIGIT_BITS
        yield from ((limit, limit), (bits, bits), (bits, bits - gfp.FOLD_BITS))


@cache
def prove(max_bits: int) -> None:
    """The tests do the same for every length."""
    for bits, fold_bits in tightest(max_bits):
        prove_length(bits, fold_bits)
