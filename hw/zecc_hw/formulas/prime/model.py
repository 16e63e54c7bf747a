"""The prime-field formulas run on integers: the reference model. It is no part of the product."""

from zecc_hw.curves import Form, PrimeCurve
from zecc_hw.formulas.machine import Coordinate
from zecc_hw.formulas.model import RefusedError
from zecc_hw.formulas.prime.commands import COMMANDS, constants, rounds
from zecc_hw.formulas.prime.machine import Condition, Element, Machine, Mix, Sign, Test
from zecc_hw.gfp import Modulus


class Model(Machine):
    """A machine with one scalar and one point. The scalar's range is the shell's to check."""

    def __init__(self, curve: PrimeCurve, scalar: int = 0, point: tuple[int, int] = (0, 0)) -> None:
        x, y = point
        if curve.form is Form.MONTGOMERY:
            top = 1 << curve.field_bits - 1
            scalar, x = top | scalar % top & -curve.cofactor, x % (2 * top)
        self.curve = curve
        self._slots = constants(curve) | {"ONE": 1, "POINT_X": x, "POINT_Y": y}
        self._results: dict[Coordinate, int] = {}
        self._conditions = dict.fromkeys(Condition, False)
        self._changes, self._position = scalar ^ scalar << 1, curve.scalar_bits + 1
        self._twice_delta = self._g = 0
        self._over_radix = pow(Modulus(curve.p).radix, -1, curve.p)

    def command(self, opcode: str) -> dict[Coordinate, int]:
        """Run a command, and return what it stored."""
        self.run(COMMANDS[self.curve.form][opcode], rounds(self.curve), 0)
        return self._results

    def sum(self, x: Element, y: Element, mix: Mix) -> Element:
        bit = mix.condition is not None and self._conditions[mix.condition]
        swap = self._conditions[Condition.SWAP]
        sign = -1 if mix.sign is Sign.MINUS or (mix.sign is Sign.MINUS_IF_SWAP and swap) else 1
        return Element(self, x.value * (bit in mix.x_when) + sign * y.value * (bit in mix.y_when))

    def product(self, x: Element, y: Element) -> Element:
        return Element(self, x.value * y.value * self._over_radix % self.curve.p)

    def half(self, x: Element) -> Element:
        return Element(self, x.value >> 1)

    def carry(self, x: Element) -> Element:
        return x

    def settle(self, x: Element) -> Element:
        return x

    def load(self, slot: str) -> Element:
        return Element(self, self._slots[slot])

    def store(self, coordinate: Coordinate, x: Element) -> None:
        self._results[coordinate] = x.value

    def test(self, x: Element, test: Test, error: str | None = None) -> None:
        if test in (Test.FIRST_G, Test.NEXT_G):
            self._g = x.value >> 1
            self._twice_delta = 1 if test is Test.FIRST_G else self._twice_delta
            return
        holds = {
            Test.ODD: x.value % 2 == 1,
            Test.NEGATIVE: x.value < 0,
            Test.ZERO: x.value == 0,
            Test.NONZERO: x.value != 0,
        }[test]
        if not error:
            self._conditions[Condition.FLAG] = holds
        elif not holds:
            raise RefusedError(error)

    def multiply_modulo(self, fold: Element, half: Element) -> None:
        if 2 * half.value - 1 != self.curve.p:
            raise ValueError("the model multiplies modulo the curve's prime alone")

    def take_key_bit(self) -> None:
        self._position -= 1
        self._conditions[Condition.KEY] = bool(self._changes >> self._position & 1)

    def take_divstep(self, after: Element) -> None:
        odd = self._g % 2 == 1
        swap = odd and self._twice_delta > 0
        self._conditions |= {Condition.ODD: odd, Condition.SWAP: swap}
        self._twice_delta = 2 + (-self._twice_delta if swap else self._twice_delta)
