"""The openssl command as the oracle. It shares no code with the product."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from asn1crypto import core, keys, parser

from support.points import decode, has_string_keys, is_edwards
from zecc_hw.curves import CUSTOM_ID, PrimeCurve


def run(*arguments, data=None):
    command = ["openssl", *map(str, arguments)]
    return subprocess.run(command, input=data, capture_output=True, check=True, timeout=60).stdout


def generate(curve):
    if has_string_keys(curve):
        return run("genpkey", "-algorithm", curve.name)
    name = getattr(curve, "alias", "") or curve.secg_name
    return run("genpkey", "-algorithm", "EC", "-pkeyopt", f"ec_paramgen_curve:{name}")


def public(private):
    return run("pkey", "-pubout", data=private)


def derive(private, peer):
    return _pkeyutl(("-derive",), inkey=private, peerkey=peer)


def _signature_options(curve, hash_name):
    if is_edwards(curve):
        return ("-rawin",)
    return ("-rawin", "-digest", hash_name) if hash_name else ()


def _pkeyutl(options, **files):
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
            options = (*options, f"-{name.rstrip('_')}", Path(folder, name))
        return run("pkeyutl", *options)


def sign(curve, private, message, hash_name="sha256"):
    """With no hash, the message is a ready digest. EdDSA ignores the hash."""
    return _pkeyutl(("-sign", *_signature_options(curve, hash_name)), inkey=private, in_=message)


def verifies(curve, public, signature, message, hash_name="sha256"):
    options = ("-verify", "-pubin", *_signature_options(curve, hash_name))
    try:
        return b"Success" in _pkeyutl(options, inkey=public, sigfile=signature, in_=message)
    except subprocess.CalledProcessError as error:
        assert b"Signature Verification Failure" in error.stdout, error.stderr
        return False


def _sequence(*parts):
    return parser.emit(0, 1, 16, b"".join(parts))


def _algorithm(curve):
    oids = (curve.oid,) if has_string_keys(curve) else ("1.2.840.10045.2.1", curve.oid)
    return _sequence(*(core.ObjectIdentifier(oid).dump() for oid in oids))


def private_der(curve, scalar):
    """A SEC 1 key with no public part, whether or not the scalar is valid.

    On a Montgomery or Edwards curve, it is a PKCS#8 key.
    """
    if has_string_keys(curve):
        octets = core.OctetString(scalar.to_bytes(curve.private_bytes, "little")).dump()
        return _sequence(core.Integer(0).dump(), _algorithm(curve), core.OctetString(octets).dump())
    octets = scalar.to_bytes(max(1, -(-scalar.bit_length() // 8)), "big")
    name = parser.emit(2, 1, 0, core.ObjectIdentifier(curve.oid).dump())
    return _sequence(core.Integer(1).dump(), core.OctetString(octets).dump(), name)


def public_der(curve, point):
    """A SubjectPublicKeyInfo around any bytes."""
    return _sequence(_algorithm(curve), core.OctetBitString(point).dump())


@cache
def parameters(name):
    """Those of any prime curve that OpenSSL knows, as `Device.define_curve` takes them."""
    options = ("ecparam", "-name", name, "-outform", "DER")
    domain = keys.ECDomainParameters.load(run(*options, "-param_enc", "explicit")).native
    a, b = (int.from_bytes(domain["curve"][key], "big") for key in "ab")
    gx, gy = decode(domain["base"])
    numbers = {"p": domain["field_id"]["parameters"], "a": a, "b": b, "gx": gx, "gy": gy}
    return numbers | {"n": domain["order"], "oid": core.load(run(*options)).dotted}


def foreign_curve(name):
    """The same, as the other functions here take a curve."""
    numbers = dict(parameters(name))
    return PrimeCurve(CUSTOM_ID, name, name, order=numbers.pop("n"), cofactor=1, **numbers)


@cache
def base_multiple(curve, scalar, form="uncompressed"):
    """scalar * G as a SEC 1 point."""
    options = ("-inform", "DER", "-pubout", "-outform", "DER", "-conv_form", form)
    der = run("ec", *options, data=private_der(curve, scalar))
    return core.Sequence.load(der)[1].contents[1:]
