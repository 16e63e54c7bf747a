"""The command line's input files and standard streams."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from zecc.errors import InputError

STANDARD_STREAM = "-"

# The arguments that name a file to read.
_INPUTS = {
    "key": "private key",
    "public": "public key",
    "peer": "peer's key",
    "file": "message",
    "signature": "signature",
    "passphrase_file": "passphrase file",
}


def reserve_standard_streams() -> None:
    """Keep the device, or a file, from being opened in the place of a closed stream.

    Reading a closed input and writing a closed output still fail. Errors go nowhere.
    """
    for descriptor, flags in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_WRONLY)):
        try:
            os.fstat(descriptor)
        except OSError:
            os.set_inheritable(os.open(os.devnull, flags), True)  # it gets the lowest free number
    if sys.stderr is None:
        sys.stderr = os.fdopen(2, "w", closefd=False)


@contextmanager
def about(name: str, kind: type[InputError] = InputError) -> Iterator[None]:
    """Say which input an error of this kind is about."""
    try:
        yield
    except kind as error:
        raise type(error)(f"{name}: {error}") from None


def inputs(args: Namespace) -> dict[str, str]:
    """Return the names of the files that a command reads, by what they hold."""
    return {what: name for key, what in _INPUTS.items() if (name := getattr(args, key, None))}


def refuse_shared_standard_input(args: Namespace) -> None:
    readers = [what for what, name in inputs(args).items() if name == STANDARD_STREAM]
    if len(readers) > 1:
        raise InputError(f"standard input cannot be both the {readers[0]} and the {readers[1]}")


def refuse_input_as_output(args: Namespace) -> None:
    if args.output == STANDARD_STREAM:
        return
    for what, name in inputs(args).items():
        with suppress(OSError):
            status = os.fstat(0) if name == STANDARD_STREAM else Path(name).stat()
            if stat.S_ISREG(status.st_mode) and os.path.samestat(status, Path(args.output).stat()):
                raise InputError(f"this is the {what} itself; name another file")


@contextmanager
def reading(name: str, kind: type[InputError] = InputError) -> Iterator[BinaryIO]:
    """Open a file, or standard input. Any failure to read it raises `kind`."""
    try:
        is_stream = name == STANDARD_STREAM
        with os.fdopen(0, "rb", closefd=False) if is_stream else Path(name).open("rb") as file:
            yield file
    except OSError as error:
        raise kind(f"cannot read it: {error.strerror}") from None


def read(name: str, limit: int) -> bytes:
    """Return up to `limit` bytes of a file, or of standard input."""
    with reading(name) as file:
        return file.read(limit) or b""
