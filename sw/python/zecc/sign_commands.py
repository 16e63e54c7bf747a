"""What `zecc sign` and `zecc verify` do."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from zecc import _files, _native, _output, _sigfile, commands
from zecc._files import about
from zecc._progress import Progress
from zecc._stream import BinaryFile
from zecc.commands import Outcome
from zecc.curves import require_signatures
from zecc.device import Device
from zecc.errors import InvalidMessage, InvalidPoint, InvalidSignature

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


def _context(args: Namespace) -> bytes:
    if args.context_hex is None:
        return os.fsencode(args.context or "")
    return commands.hex_bytes("--context-hex", args.context_hex)


def _extra(args: Namespace) -> bytes:
    if args.extra is None:
        return os.urandom(_RANDOM_BYTES) if args.randomize else b""
    return commands.hex_bytes("--extra", args.extra)


def _check_output(args: Namespace) -> None:
    """Refuse now what would be refused after a long message."""
    with about(args.output):
        _files.refuse_input_as_output(args)
        if args.output != _files.STANDARD_STREAM and not args.force:
            _output.refuse_longer(args.output, _native.MAX_SIGNATURE_BYTES)


def sign(device: Device, args: Namespace) -> Outcome:
    context, extra = _context(args), _extra(args)
    key = commands.private_key(device, args)
    with about(args.key):
        require_signatures(key.curve)
    key_check_cycles = device.cycles
    _check_output(args)
    if args.digest:
        with about(args.file):
            digest = _sigfile.read_digest(args.file)
        with about(args.file, InvalidMessage):
            signature = key.sign_digest(digest, hash=args.hash, encoding=args.format, extra=extra)
    else:
        with _message(args.file, readings=2 if key.curve.form == "edwards" else 1) as message:
            signature = key.sign(
                message, hash=args.hash, encoding=args.format, context=context, extra=extra
            )
    outcome = commands.deliver(args, signature, "signature")
    outcome.values["key_check_cycles"] = key_check_cycles
    return outcome


def verify(device: Device, args: Namespace) -> Outcome:
    context, curve = _context(args), commands.named_curve(device, args)
    with about(args.public):
        key = device.load_public_key(commands.key_file(args.public), curve=curve)
        require_signatures(key.curve)
    with about(args.signature):
        signature = _sigfile.read_signature(args.signature)
    try:
        with about(args.public, InvalidPoint):
            if args.digest:
                with about(args.file):
                    digest = _sigfile.read_digest(args.file)
                with about(args.file, InvalidMessage):
                    key.verify_digest(signature, digest, hash=args.hash, encoding=args.format)
            else:
                with _message(args.file, readings=1) as message:
                    key.verify(
                        signature, message, hash=args.hash, encoding=args.format, context=context
                    )
    except InvalidSignature:
        cause = _sigfile.wrong_form(signature, key.curve, args.format)
        remark = cause and f"{args.signature}: {cause}"
        return Outcome(b"invalid\n", {"valid": False}, _INVALID, remark)
    return Outcome(b"valid\n", {"valid": True})
