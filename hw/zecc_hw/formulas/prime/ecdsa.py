"""ECDSA after the hash, with its arithmetic modulo n."""

from dataclasses import replace

from zecc_hw.formulas.prime import complete, field, weierstrass
from zecc_hw.formulas.prime.machine import Condition, Element, Machine, Stage, State, Test


def _load_scalar(m: Machine, slot: str, if_zero: str, if_too_large: str) -> Element:
    value = m.load(slot)
    m.test(value, Test.NONZERO, if_zero)
    m.test(m.settle(value - m.load("PRIME_ORDER")), Test.NEGATIVE, if_too_large)
    return value


def load_key(m: Machine, s: State) -> State:
    return replace(s, k=m.load("SCALAR"))


def load_nonce(m: Machine, s: State) -> State:
    return replace(s, k=_load_scalar(m, "NONCE", "SCALAR_ZERO", "SCALAR_RANGE"))


def walk_k(m: Machine, s: State) -> State:
    m.walk(s.k, as_comb=False)
    return s


def times_generator(table: bool) -> list[Stage]:
    """k times the generator."""
    if table:
        return complete.COMB
    return [Stage(walk_k), Stage(weierstrass.load_generator), *weierstrass.LADDER]


def take_r(m: Machine, s: State) -> State:
    """By Hasse's theorem, x is below 2n."""
    r = m.wrap(s.x_out - s.p, s.p)
    m.test(r, Test.NONZERO, "SIGNATURE_ZERO")
    return replace(s, x_out=r, y_out=(m.load("SCALAR") * s.r2) * r + m.load("DIGEST"), t=s.k)


def divide_by_nonce(_: Machine, s: State) -> State:
    return replace(s, t=s.t * s.y_out)


def sign(table: bool) -> list[Stage]:
    return [
        *weierstrass.CURVE,
        Stage(load_nonce),
        *times_generator(table),
        *weierstrass.AFFINE,
        Stage(field.load_order),
        Stage(take_r),
        *field.REDUCE,
        *field.INVERT,
        Stage(divide_by_nonce),
        *field.expect_nonzero("SIGNATURE_ZERO"),
        Stage(field.keep_y),
        Stage(field.store_x),
        Stage(field.store_y),
    ]


def load_signature(m: Machine, s: State) -> State:
    r, t = (_load_scalar(m, f"SIGNATURE_{x}", "BAD_SIGNATURE", "BAD_SIGNATURE") for x in "RS")
    return replace(s, h=r, t=t)


def divide_by_s(m: Machine, s: State) -> State:
    return replace(s, t=s.t * s.h, k=s.t * m.load("DIGEST"))


def walk_first_scalar(m: Machine, s: State) -> State:
    m.walk(s.t, as_comb=False)
    return replace(s, t=s.k)


def keep_point(_: Machine, s: State) -> State:
    return replace(s, x_kept=s.x_out, y_kept=s.y_out, z_kept=s.t)


def mend_infinity(m: Machine, s: State) -> State:
    """For k = 0, the ladder leaves (0 : 0 : 0)."""
    m.test(s.k, Test.ZERO)
    return replace(s, y_out=m.select(Condition.FLAG, s.one, s.y_out))


def compare_x(m: Machine, s: State) -> State:
    """With no inversion: y_out is zero if x is r, or is r + n where that is below p."""
    r, other = s.h, s.h + m.load("PRIME_ORDER")
    m.test(m.settle(r - s.p), Test.NEGATIVE, "BAD_SIGNATURE")
    m.test(m.settle(other - s.p), Test.NEGATIVE)
    first, second = (s.x_out - (candidate * s.r2) * s.t for candidate in (r, other))
    return replace(s, y_out=first * m.select(Condition.FLAG, second, s.one))


def take_difference(_: Machine, s: State) -> State:
    return replace(s, t=s.y_out)


def verify(table: bool) -> list[Stage]:
    return [
        *weierstrass.VALIDATE,
        Stage(field.load_order),
        Stage(load_signature),
        *field.REDUCE,
        *field.INVERT,
        Stage(divide_by_s),
        *field.REDUCE,
        Stage(walk_first_scalar),
        *field.REDUCE,
        Stage(field.keep_k),
        Stage(field.load_field),
        *weierstrass.LADDER,
        Stage(keep_point),
        *times_generator(table),
        *([] if table else [Stage(mend_infinity), Stage(complete.prepare)]),
        Stage(complete.add_kept),
        Stage(compare_x),
        *field.expect_nonzero("BAD_SIGNATURE"),
        Stage(take_difference),
        *field.expect_zero("BAD_SIGNATURE"),
    ]


def commands(table: bool) -> dict[str, list[Stage]]:
    """With a table, key generation uses it too."""
    found = {"SIGN": sign(table), "VERIFY": verify(table)}
    if table:
        store = [Stage(field.store_x), Stage(field.store_y)]
        multiply = [Stage(load_key), *complete.COMB, *weierstrass.AFFINE]
        found["PUBKEY"] = [*weierstrass.CURVE, *multiply, *store]
    return found
