"""The stages of each opcode, and what the driver loads for them."""

from zecc_hw.curves import Form, PrimeCurve
from zecc_hw.formulas.prime import field, montgomery, weierstrass
from zecc_hw.gfp import Modulus

COMMANDS = {Form.WEIERSTRASS: weierstrass.commands(), Form.MONTGOMERY: montgomery.commands()}


def constants(curve: PrimeCurve) -> dict[str, int]:
    """The contents of each slot that the curve's commands read."""
    p, modulus = curve.p, Modulus(curve.p)
    slots = {
        "PRIME_MODULUS": p,
        "PRIME_FOLD": modulus.fold,
        "PRIME_R2": modulus.radix**2 % p,
        "PRIME_A": curve.a,
        "PRIME_GX": curve.gx,
    }
    if curve.form is not Form.WEIERSTRASS:
        return slots
    scale = curve.a * pow(4 * curve.b, -1, p) % p if curve.a else 1
    return slots | {"PRIME_B": curve.b, "PRIME_GY": curve.gy, "PRIME_SCALE": scale}


def rounds(curve: PrimeCurve) -> dict[str, int]:
    return {
        "scalar_bits": curve.scalar_bits,
        "field_bits": curve.field_bits,
        "divstep_blocks": field.divstep_blocks(curve.field_bits),
    }
