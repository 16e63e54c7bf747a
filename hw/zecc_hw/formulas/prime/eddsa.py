"""EdDSA after the hashes (RFC 8032). Verification is without the cofactor, as in OpenSSL."""

from dataclasses import replace

from zecc_hw.formulas.prime import field
from zecc_hw.formulas.prime.edwards import Edwards
from zecc_hw.formulas.prime.machine import Element, Machine, Stage, State, Test


def _load_hash(m: Machine, s: State, slot: str) -> Element:
    return m.load(slot) * s.r2 + m.load(f"{slot}_HIGH") * m.load("PRIME_ORDER_HIGH")


def load_nonce(m: Machine, s: State) -> State:
    return replace(s, t=_load_hash(m, s, "NONCE"))


def respond(m: Machine, s: State) -> State:
    key = m.load("SCALAR") * s.r2
    return replace(s, t=_load_hash(m, s, "DIGEST") * key + _load_hash(m, s, "NONCE"))


def load_signature(m: Machine, s: State) -> State:
    k = m.load("SIGNATURE_S")
    m.test(m.settle(k - s.p), Test.NEGATIVE, "BAD_SIGNATURE")
    return replace(s, k=k, t=_load_hash(m, s, "DIGEST"))


def keep_h(_: Machine, s: State) -> State:
    return replace(s, h=s.t)


def compare_r(m: Machine, s: State) -> State:
    m.test(m.settle(s.y_out - m.load("SIGNATURE_R")), Test.ZERO, "BAD_SIGNATURE")
    m.test(m.load("POINT_Y").half() + s.x_out + s.unit, Test.ODD, "BAD_SIGNATURE")
    return s


def commands(a: int) -> dict[str, list[Stage]]:
    curve = Edwards(a)
    modulo_p, modulo_n = Stage(field.load_field), Stage(field.load_order)
    coefficients = Stage(curve.load_coefficients)
    validate = [modulo_p, coefficients, *curve.decompress()]
    commit = [
        *(modulo_n, Stage(load_nonce), *field.LEAVE, Stage(field.keep_k)),
        *(modulo_p, coefficients, *curve.comb(), *field.DIVIDE),
        *(Stage(curve.evaluate_equation), *field.expect_zero("RESULT_CHECK")),
        *(Stage(field.store_x), Stage(field.store_y)),
    ]
    verify = [
        *validate,
        *(modulo_n, Stage(load_signature), *field.LEAVE, Stage(keep_h)),
        *(modulo_p, *curve.keep_minus_h_times_point(), *curve.comb(), Stage(curve.add_kept)),
        *(*field.DIVIDE, Stage(compare_r)),
    ]
    sign = [modulo_n, Stage(respond), *field.LEAVE, Stage(field.keep_y), Stage(field.store_y)]
    return {"VALIDATE": validate, "SIGN": sign, "VERIFY": verify, "COMMIT": commit}
