"""What a driver writes to give the compact engine a curve."""

from typing import NamedTuple

from zecc_hw import regmap
from zecc_hw.compiler import isa
from zecc_hw.curves import Curve
from zecc_hw.formulas.parameters import ROUNDS, constant
from zecc_hw.gf2m import WORD_BITS, Field


class Piece(NamedTuple):
    offset: int
    words: int
    value: int


def field_gaps(field: Field) -> list[int]:
    """The divider's four delays. Two equal gaps cancel, which is how a trinomial is set."""
    return [field.degree - tap for tap in (*field.taps, 0, 0)[:4]]


def curve_image(curve: Curve) -> list[Piece]:
    """Everything but LOADED, which comes last."""
    field = curve.field
    if len(field.taps) not in (2, 4):
        raise ValueError(f"the modulus of {curve.name} is neither a trinomial nor a pentanomial")
    gaps = field_gaps(field)
    counts = [isa.count(count(curve), isa.ROUND_BITS) for count in ROUNDS.values()]
    words = {
        "CURVE_SHAPE": regmap.pack(
            "CURVE_SHAPE", DEGREE=field.degree, TOP_BIT=curve.order_bits - 1
        ),
        "CURVE_GAPS0": regmap.pack("CURVE_GAPS0", FIRST=gaps[0], SECOND=gaps[1]),
        "CURVE_GAPS1": regmap.pack("CURVE_GAPS1", FIRST=gaps[2], SECOND=gaps[3]),
    }
    rounds = sum(count << WORD_BITS * i for i, count in enumerate(counts))
    return [
        Piece(regmap.offset("CURVE_ORDER"), regmap.slot_words(), curve.order),
        *(
            Piece(regmap.offset(f"CURVE_{name.upper()}"), field.words, constant(name, curve))
            for name in ("a", "b", "sqrt_b", "gx", "gy", "trace")
        ),
        Piece(regmap.offset("CURVE_ROUNDS"), len(counts), rounds),
        *(Piece(regmap.offset(name), 1, word) for name, word in words.items()),
    ]
