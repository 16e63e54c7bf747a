"""What HARDENED_MUL adds to a multiplication on a binary curve.

A fault between the result's check and the driver would go unseen. So the result is first sealed
into a sum, the check runs on what that sum gives back, and the driver compares the sum with the
coordinates that it has read. Whichever value a single fault changes, one of the two then fails.
"""

from dataclasses import replace

from zecc_hw.formulas import ladders
from zecc_hw.formulas.machine import Coordinate, E, Input, Machine, Predicate, Stage, State
from zecc_hw.formulas.points import curve_equation, store_x, store_y


def randomise(m: Machine[E], s: State[E]) -> State[E]:
    """Scale the ladder's two points, each by its own factor.

    The scalar's top bit is one, so they are P and 2P. With O for 2P, they would be as valid.
    """
    mask = m.load(Input.MASK)
    m.require(mask, Predicate.NONZERO, "NOT_BLINDED")
    other = mask.square()
    s = replace(s, x_double=s.x_double * mask, z_double=s.z_double * mask)
    m.require(s.z_double, Predicate.NONZERO, "RESULT_CHECK")
    return replace(s, x_sum=s.x_sum * other, z_sum=s.z_sum * other)


def seal(m: Machine[E], s: State[E]) -> State[E]:
    return replace(s, t=s.x_out + s.y_out + s.x + m.constant(1))


def check_seal(m: Machine[E], s: State[E]) -> State[E]:
    x = (s.t + s.y_out + s.x + m.constant(1)).square(0)
    m.require(curve_equation(m, x, s.y_out), Predicate.ZERO, "RESULT_CHECK")
    # Adding x to y negates the point. Only the last multiple, which has the same x, may do that.
    negated = (s.y + m.load(Input.POINT_Y)) * (s.x_out + s.x)
    m.require(negated, Predicate.ZERO, "RESULT_CHECK")
    return s


def store_seal(m: Machine[E], s: State[E]) -> State[E]:
    m.store(Coordinate.SUM, s.t)
    return s


def multiply_and_store(invert: list[Stage], degree: int | None) -> list[Stage]:
    """Always on the Kummer line.

    In López and Dahab's step, a fault that zeroes a Z makes the next sum P. The ladder would start
    afresh, and end on a valid multiple by the key's last bits.
    """
    ladder = ladders.LADDERS["kummer" if degree else "kummer-loaded"]
    return [
        *ladder.start(invert, degree),
        *(Stage(randomise), Stage(ladder.step, "ladder", blinded=True)),
        *(ladders.recovery(ladder), *invert, Stage(ladders.finish_recovery)),
        *map(Stage, (seal, store_x, store_y, store_seal)),
        Stage(check_seal),  # last, as a changed modulus would change all three stores alike
    ]
