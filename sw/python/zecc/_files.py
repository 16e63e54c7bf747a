"""The command line's files: bounded reads, and writes that are whole or not at all."""

import errno
import os
import secrets
from pathlib import Path

from zecc.errors import InputError

STANDARD_STREAM = "-"


def read(name: str, limit: int) -> bytes:
    """Return up to `limit` bytes of a file, or of standard input."""
    try:
        is_stream = name == STANDARD_STREAM
        with os.fdopen(0, "rb", closefd=False) if is_stream else Path(name).open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None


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
