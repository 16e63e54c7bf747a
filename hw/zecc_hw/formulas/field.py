"""Inversion and half-trace of the variable t, in place.

Each comes in two forms: unrolled for a known field, and as small stages whose counts the driver
loads. The latter borrow x_sum and z_sum, which are free outside the ladder.
"""

from dataclasses import replace

from zecc_hw.formulas.machine import E, Machine, Stage, State
from zecc_hw.formulas.parameters import DEGREE_BITS


def inversion(degree: int) -> list[Stage]:
    def invert(m: Machine[E], s: State[E]) -> State[E]:
        """Itoh-Tsujii: build t^(2^(m-1) - 1) along the bits of m-1, then square it."""
        power, ones = s.t, 1
        for bit in f"{degree - 1:b}"[1:]:
            power, ones = power.square(ones) * power, 2 * ones
            if bit == "1":
                power, ones = power.square() * s.t, ones + 1
        return replace(s, t=power.square())

    return [Stage(invert)]


def loaded_inversion() -> list[Stage]:
    """The same chain. It starts from t^(2^0 - 1) = 1, which leading zeros of m-1 leave alone."""

    def start_inversion(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, x_sum=m.constant(1))

    def copy_power(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, z_sum=s.x_sum)

    def square_copy(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, z_sum=s.z_sum.square())

    def double_ones(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, x_sum=s.x_sum * s.z_sum)

    def add_a_one(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, x_sum=s.x_sum.square() * s.t)

    def finish_inversion(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, t=s.x_sum.square())

    stages = [Stage(start_inversion)]
    for i in reversed(range(DEGREE_BITS)):
        if i < DEGREE_BITS - 1:
            stages += [Stage(copy_power), Stage(square_copy, f"bits_above_{i}"), Stage(double_ones)]
        stages.append(Stage(add_a_one, f"bit_{i}"))
    return [*stages, Stage(finish_inversion)]


def half_trace(m: Machine[E], s: State[E]) -> State[E]:
    return replace(s, t=s.t.half_trace())


def loaded_half_trace(times: int | str, rounds: str) -> list[Stage]:
    def start_half_trace(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, x_sum=m.constant(0))

    def half_trace_step(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, x_sum=(s.x_sum + s.t).square(2))

    def finish_half_trace(m: Machine[E], s: State[E]) -> State[E]:
        return replace(s, t=s.x_sum + s.t)

    step = Stage(half_trace_step, rounds)
    return [Stage(start_half_trace, times), step, Stage(finish_half_trace, times)]
