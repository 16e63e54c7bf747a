"""The command line's files: bounded reads, and writes that are whole or not at all."""

import errno
import os
import secrets
import stat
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


def _publish(partial: Path, path: Path) -> None:
    """Give a finished file its name, unless that name is taken."""
    try:
        os.link(partial, path)
    except OSError as error:
        if error.errno not in (errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS):
            raise
        path.touch(0o600, exist_ok=False)  # an SD card's FAT has no hard links
        partial.replace(path)


def _write_file(path: Path, data: bytes, mode: int, overwrite: bool) -> None:
    partial = path.parent / f".zecc-{secrets.token_hex(8)}"
    descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        if overwrite:
            partial.replace(path)
        else:
            _publish(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def write(name: str, data: bytes, *, secret: bool, overwrite: bool) -> None:
    """Write a whole file, with mode 0600 if it is secret. On failure, nothing has changed."""
    path = Path(name)
    try:
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
        elif path.is_dir():
            raise InputError("it is a folder")
        else:
            target = path.resolve() if overwrite else path
            _write_file(target, data, 0o600 if secret else 0o666, overwrite)
    except FileExistsError:
        raise InputError("the file already exists; pass --force to overwrite it") from None
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}") from None
