"""What the curve forms share of multiplying the generator, by the comb that `comb` describes."""

from collections.abc import Callable

from zecc_hw import comb
from zecc_hw.formulas.prime.machine import Condition, Machine, Stage, State, Test

Formula = Callable[[Machine, State], State]

# The engine takes a key bit every third cycle, and a digit is asked for one digit ahead.
_DIGIT_CYCLES = 3 * comb.TEETH + 1
# Until a scalar that is being handed over has arrived.
_ARRIVAL_CYCLES = 6


def _hand_over(m: Machine, s: State) -> State:
    """The comb needs an odd scalar, so for an even k it takes n - k."""
    m.test(s.k, Test.ODD)
    odd = m.select(Condition.FLAG, s.k, m.load("PRIME_ORDER") - s.k)
    m.walk(m.settle(odd.half()), as_comb=True)
    return s


def _wait(_: Machine, s: State) -> State:
    return s


def _take_digit(m: Machine, s: State) -> State:
    m.take_key_bit()
    return s


def multiply(start: Formula, double: Formula, add: Formula) -> list[Stage]:
    """k times the generator if k is odd, and minus that if it is even. k is from 0 to n - 1.

    `start` and `add` each fetch the point for the next addition, and then take the next digit.
    """
    return [
        Stage(_hand_over),
        Stage(_wait, _ARRIVAL_CYCLES),
        Stage(_take_digit),
        Stage(_wait, _DIGIT_CYCLES),
        Stage(_take_digit),
        Stage(start),
        Stage(double, "comb_rounds", (add,) * comb.TABLES),
    ]
