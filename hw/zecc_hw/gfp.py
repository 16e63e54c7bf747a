"""How the prime engine holds and multiplies integers. The RTL's and C's copies are generated.

An integer is a sum of signed limbs, DIGIT_BITS apart and LIMB_BITS wide, so a sum needs no carry
from limb to limb. A product a*b comes out divided by R = 2^(DIGIT_BITS * digits), modulo p. Each
low digit d is dropped, and d * 2^-FOLD_BITS mod p is added FOLD_BITS further up: Orup's variant of
Montgomery's method, with no product in the quotient's loop. In return, a result may be FOLD_BITS
longer than p.
"""

from dataclasses import dataclass

DIGIT_BITS = 17  # the narrow port of a DSP48E1, less its sign
LIMB_BITS = 24
COLUMN_BITS = 48  # of a DSP48E1's accumulator
FOLD_BITS = 2 * DIGIT_BITS
# R is at least this many bits longer than a product, so that sums of products can be multiplied.
SLACK_BITS = 7

NARROW_BITS = 256  # a modulus this short needs half of the limbs, and has twice the multipliers
WIDE_BITS = 521


def limbs(bits: int) -> int:
    """For moduli up to this length. The top limb takes what is left over."""
    return (bits + FOLD_BITS - 2) // DIGIT_BITS + 1


def digits(fold_bits: int) -> int:
    """Of R. A modulus that ends in FOLD_BITS ones has a short fold, and so short products."""
    return -(-(fold_bits + FOLD_BITS + SLACK_BITS) // DIGIT_BITS)


NARROW_LIMBS, WIDE_LIMBS = limbs(NARROW_BITS), limbs(WIDE_BITS)


@dataclass(frozen=True)
class Modulus:
    """An odd modulus, and what the driver derives from it."""

    value: int

    @property
    def narrow(self) -> bool:
        return self.value.bit_length() <= NARROW_BITS

    @property
    def fold(self) -> int:
        return pow(2, -FOLD_BITS, self.value)

    @property
    def digits(self) -> int:
        return digits(self.fold.bit_length())

    @property
    def radix(self) -> int:
        return 1 << DIGIT_BITS * self.digits
