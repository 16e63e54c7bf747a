"""Counts cycles on the RTL, through the Python package."""

from collections.abc import Callable
from typing import Any

import zecc
from zecc_hw.profiles import Profile
from zecc_tools.report.figures import Measured, Row, SignatureRow
from zecc_tools.report.published import PUBLISHED, SIGNERS

# Every opcode that a user asks for but MUL, which a profile's row has.
COMMANDS = ("ECDH", "PUBKEY", "VALIDATE", "DECOMPRESS", "COMPRESS", "SIGN", "VERIFY")
_COMMANDS_OF_FORM = {
    "binary": COMMANDS,
    "weierstrass": COMMANDS,
    "montgomery": ("ECDH", "PUBKEY", "VALIDATE"),
    "edwards": ("PUBKEY", "VALIDATE", "SIGN", "VERIFY"),
}
_SEED_BYTES = {"Ed25519": 32, "Ed448": 57}
_MESSAGE = b"zecc"


def command_cycles(device: zecc.Device, curve: zecc.Curve, *wanted: str) -> dict[str, int]:
    """The cycles of those wanted commands that the curve has, and of any that they depend on."""
    wanted = tuple(name for name in wanted if name in _COMMANDS_OF_FORM[curve.form])
    cycles: dict[str, int] = {}

    def counted(name: str, call: Callable[[], Any]) -> Any:
        before = device.cycles
        result = call()
        cycles[name] = device.cycles - before
        return result

    if not wanted:
        return cycles
    secret = bytes(range(_SEED_BYTES[curve.name])) if curve.form == "edwards" else curve.order - 2
    key = device.private_key(curve, secret)
    public = counted("PUBKEY", key.public_key)
    if "ECDH" in wanted:
        counted("ECDH", lambda: key.exchange(public))
    if "VALIDATE" in wanted:
        counted("VALIDATE", public.validate)
    if "COMPRESS" in wanted or "DECOMPRESS" in wanted:
        compressed = counted("COMPRESS", lambda: public.point(compressed=True))
        counted("DECOMPRESS", lambda: device.public_key(curve, compressed))
    if "SIGN" in wanted or "VERIFY" in wanted:
        if curve.form == "edwards":
            key.sign(_MESSAGE)  # a key's first signature also prepares the key
        signature = counted("SIGN", lambda: key.sign(_MESSAGE))
        counted("VERIFY", lambda: public.verify(signature, _MESSAGE))
    return cycles


def measure(profile: Profile, synthesis: dict[str, Any]) -> Measured:
    """Count what the profile's paper does. With none, count B-233 and every prime curve."""
    result = Measured(profile, synthesis, [], [], [])
    with zecc.open("sim", profile=profile.name) as device:
        lut, mhz = synthesis["lut"], device.clock_mhz
        if profile.wide or profile.compact:
            for name in [p.row.curve for p in PUBLISHED.get(profile.name, [])] or ["B-233"]:
                before = device.cycles
                device.mul(name, device.curve(name).order - 2)
                result.multiples.append(Row(name, device.cycles - before, lut, mhz))
        if profile.name in SIGNERS:
            for name in SIGNERS[profile.name].milliseconds:
                cycles = command_cycles(device, device.curve(name), "SIGN", "VERIFY")
                row = SignatureRow(name, cycles["SIGN"], cycles["VERIFY"], lut, mhz)
                result.signatures.append(row)
        else:
            for curve in device.curves:
                if curve.form != "binary" and (cycles := command_cycles(device, curve, "ECDH")):
                    result.exchanges.append(Row(curve.name, cycles["ECDH"], lut, mhz))
    return result


def default_commands() -> dict[str, dict[str, int]]:
    with zecc.open("sim") as device:
        return {curve.name: command_cycles(device, curve, *COMMANDS) for curve in device.curves}
