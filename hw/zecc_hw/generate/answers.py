"""The self-test's known answers."""

import hashlib
from collections.abc import Iterator

from zecc_hw.curves import CURVES, AnyCurve, PrimeCurve
from zecc_hw.formulas.commands import commands
from zecc_hw.formulas.machine import Coordinate
from zecc_hw.formulas.model import Model
from zecc_hw.formulas.prime.model import Model as PrimeModel
from zecc_hw.generate import notice
from zecc_hw.generate.c_values import array, encoded, form_name


def _run(curve: AnyCurve, opcode: str, scalar: int, point: tuple[int, int]) -> tuple[int, int]:
    """A command's results, from the model."""
    if isinstance(curve, PrimeCurve):
        results = PrimeModel(curve, scalar, point).command(opcode)
    else:
        stages = commands("lopez-dahab", curve.field.degree)[opcode]
        results = Model(curve, scalar, point).run(stages)
    return results.get(Coordinate.X, 0), results.get(Coordinate.Y, 0)


def sign_of(curve: AnyCurve, point: tuple[int, int]) -> int:
    return _run(curve, "COMPRESS", 0, point)[1] & 1


def known_answer(curve: AnyCurve) -> dict[str, bytes]:
    """One key agreement, from the model. The tests hold it against OpenSSL."""

    def key_pair(name: str) -> tuple[int, tuple[int, int]]:
        seed = hashlib.shake_256(f"zecc {curve.name} {name}".encode()).digest(curve.order_bytes + 8)
        scalar = int.from_bytes(seed, "big") % (curve.order - 1) + 1
        return scalar, _run(curve, "PUBKEY", scalar, (0, 0))

    (scalar, own), (_, peer) = key_pair("own"), key_pair("peer")
    secret, length = _run(curve, "ECDH", scalar, peer)[0], curve.field_bytes
    if form_name(curve) == "MONTGOMERY":
        values = {"scalar": scalar, "own": own[0], "peer": peer[0], "secret": secret}
        return {name: value.to_bytes(length, "little") for name, value in values.items()}
    return {
        "scalar": scalar.to_bytes(curve.order_bytes, "big"),
        "own": encoded(curve, *own),
        "peer": bytes([2 + sign_of(curve, peer)]) + peer[0].to_bytes(length, "big"),
        "secret": secret.to_bytes(length, "big"),
    }


def known_answers() -> Iterator[str]:
    yield f"/* {notice('hw/zecc_hw/formulas')} */"
    for curve in CURVES.values():
        if form_name(curve) == "EDWARDS":
            continue
        yield "{"
        yield f"    .curve_id = {curve.id},"
        yield from (f"    .{name} = {array(data)}," for name, data in known_answer(curve).items())
        yield "},"
