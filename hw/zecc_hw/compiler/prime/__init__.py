"""The back end for the prime engine."""

from zecc_hw import gfp
from zecc_hw.compiler.prime.assemble import compile_stage
from zecc_hw.compiler.prime.isa import FLUSH_WORDS, PRIME
from zecc_hw.compiler.prime.proof import prove
from zecc_hw.compiler.prime.trace import Target
from zecc_hw.curves import PRIME_CURVES
from zecc_hw.profiles import PrimeEngine, PrimeKind

__all__ = ["FLUSH_WORDS", "PRIME", "compile_stage", "prove", "target", "targets"]


def target(engine: PrimeEngine, modulus: gfp.Modulus) -> Target:
    """The engine as it works on one modulus."""
    dsp = engine.kind is PrimeKind.DSP
    steps = modulus.digits + 2 if dsp else modulus.digits * gfp.DIGIT_BITS + 1
    return Target(
        multipliers=tuple(range(0, engine.multipliers, 2 if dsp and not modulus.narrow else 1)),
        limbs=gfp.NARROW_LIMBS if modulus.narrow else gfp.WIDE_LIMBS,
        folds=dsp,
        product_cycles=steps + 3,
        load_cycles=-(-modulus.value.bit_length() // 32) + 2,
    )


def targets(engine: PrimeEngine) -> dict[bool, Target]:
    """By whether the modulus is narrow. One schedule serves every modulus of its width."""
    typical = (PRIME_CURVES[name] for name in ("P-256", "P-384"))
    moduli = (gfp.Modulus(curve.p) for curve in typical if curve in engine.curves)
    return {modulus.narrow: target(engine, modulus) for modulus in moduli}
