"""What `zecc sign` and `zecc verify` do."""

import os
import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from asn1crypto import core

from zecc import _files, commands
from zecc._files import about
from zecc._progress import Progress
from zecc._stream import BinaryFile
from zecc.commands import Outcome
from zecc.curves import Curve, require_signatures
from zecc.device import Device
from zecc.errors import InputError, InvalidMessage, InvalidPoint, InvalidSignature

MAX_SIGNATURE_FILE_BYTES = 64 << 10
MAX_DIGEST_BYTES = 64

_RANDOM_BYTES = 32
_INVALID = 1


@contextmanager
def _message(name: str, readings: int) -> Iterator[BinaryFile]:
    with about(name, InvalidMessage), _files.reading(name, InvalidMessage) as file:
        if os.isatty(2):
            with closing(Progress(file, readings)) as progress:
                yield progress
        else:
            yield file


def _digest(args: Namespace) -> bytes:
    with about(args.file):
        digest = _files.read(args.file, MAX_DIGEST_BYTES + 1)
        if re.match(rb"[0-9a-fA-F]{40}", digest):
            raise InputError("this digest is in hex; write it with `openssl dgst -binary`")
        if not 0 < len(digest) <= MAX_DIGEST_BYTES:
            raise InputError(f"not a digest: one has from 1 to {MAX_DIGEST_BYTES} bytes")
    return digest


def _context(args: Namespace) -> bytes:
    if args.context_hex is None:
        return os.fsencode(args.context or "")
    return commands.hex_bytes("--context-hex", args.context_hex)


def _extra(args: Namespace) -> bytes:
    if args.extra is None:
        return os.urandom(_RANDOM_BYTES) if args.randomize else b""
    return commands.hex_bytes("--extra", args.extra)


def _is_signature(data: bytes, curve: Curve) -> bool:
    """Whether this has the shape of a DER or raw signature, and not that of a key or a text."""
    with suppress(ValueError, TypeError):
        parts = core.Sequence.load(data, strict=True)
        return [type(parts[i]) for i in range(len(parts))] == [core.Integer] * 2
    is_text = all(32 <= byte < 127 or byte in b"\t\r\n" for byte in data)
    return len(data) in (64, 114, 2 * curve.order_bytes) and not is_text


def _check_output(args: Namespace, curve: Curve) -> bool:
    """Return whether to replace the output. Signing again does; any other loss needs --force."""
    if args.output == _files.STANDARD_STREAM:
        return False
    with about(args.output):
        _files.refuse_input_as_output(args)
        if args.force or not os.path.isfile(args.output):  # noqa: PTH113 (Path.is_file may raise)
            return bool(args.force)
        old = _files.read(args.output, MAX_SIGNATURE_FILE_BYTES)
        if old and not _is_signature(old, curve):
            raise InputError(
                "the file already exists, and is not a signature; pass --force to overwrite it"
            )
    return True


def sign(device: Device, args: Namespace) -> Outcome:
    context, extra = _context(args), _extra(args)
    key = commands.private_key(device, args)
    with about(args.key):
        require_signatures(key.curve)
    overwrite = _check_output(args, key.curve)
    if args.digest:
        digest = _digest(args)
        with about(args.file, InvalidMessage):
            signature = key.sign_digest(digest, hash=args.hash, encoding=args.format, extra=extra)
    else:
        with _message(args.file, readings=2 if key.curve.form == "edwards" else 1) as message:
            signature = key.sign(
                message, hash=args.hash, encoding=args.format, context=context, extra=extra
            )
    if args.output == _files.STANDARD_STREAM:
        return Outcome(signature, {"signature": signature.hex()})
    with about(args.output):
        _files.write(args.output, signature, secret=False, overwrite=overwrite)
    return Outcome()


def _signature(name: str) -> bytes:
    with about(name):
        signature = _files.read(name, MAX_SIGNATURE_FILE_BYTES + 1)
        if len(signature) > MAX_SIGNATURE_FILE_BYTES:
            limit = MAX_SIGNATURE_FILE_BYTES >> 10
            raise InputError(f"the file is too large for a signature: over {limit} KiB")
    return signature


def verify(device: Device, args: Namespace) -> Outcome:
    context = _context(args)
    with about(args.public):
        key = device.load_public_key(commands.key_file(args.public))
        require_signatures(key.curve)
    signature = _signature(args.signature)
    try:
        with about(args.public, InvalidPoint):
            if args.digest:
                digest = _digest(args)
                with about(args.file, InvalidMessage):
                    key.verify_digest(signature, digest, hash=args.hash, encoding=args.format)
            else:
                with _message(args.file, readings=1) as message:
                    key.verify(
                        signature, message, hash=args.hash, encoding=args.format, context=context
                    )
    except InvalidSignature:
        return Outcome(b"invalid\n", {"valid": False}, _INVALID)
    return Outcome(b"valid\n", {"valid": True})
