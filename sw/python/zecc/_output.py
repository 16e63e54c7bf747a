"""The command line's output files: whole or not at all, and never at another file's cost."""

import errno
import os
import re
import secrets
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from zecc.errors import InputError

_EXISTS = "the file already exists; pass --force to overwrite it"
_MOST_LINKS = 40  # as in Linux
# A fault must not return to where it happened, and the others here cannot be caught or end nothing.
_NOT_DEFERRED = "KILL STOP SEGV BUS FPE ILL TRAP SYS CHLD CONT URG WINCH TSTP TTIN TTOU"
_DEFERRED = signal.valid_signals() - {signal.Signals[f"SIG{n}"] for n in _NOT_DEFERRED.split()}


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """By handlers, since a mask would only send a signal to another thread."""
    arrived: list[int] = []
    before = {}
    try:
        for number in _DEFERRED if threading.current_thread() is threading.main_thread() else ():
            if (handler := signal.getsignal(number)) not in (None, signal.SIG_IGN):
                before[number] = handler
                signal.signal(number, lambda number, _: arrived.append(number))
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for each in arrived:
            signal.raise_signal(each)


@contextmanager
def _filled(path: Path, flags: int, data: bytes, mode: int) -> Iterator[int]:
    descriptor = os.open(path, os.O_WRONLY | flags, mode)
    try:
        write_all(descriptor, data)
        os.fsync(descriptor)
        yield descriptor
    finally:
        os.close(descriptor)


def _create_whole(path: Path, data: bytes, mode: int) -> bool:
    """Write a file that has no name until it is whole, so that not even a kill leaves a part.

    Return False where the system cannot, as on an SD card's FAT, or without /proc.
    """
    try:
        with _filled(path.parent, os.O_TMPFILE, data, mode) as descriptor:
            # Only with a folder's descriptor, which goes unused, does Python follow the link.
            os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
    except OSError as error:
        if error.errno in (errno.EOPNOTSUPP, errno.EISDIR, errno.EPERM, errno.ENOENT, errno.EXDEV):
            return False
        raise
    return True


def _write_file(path: Path, data: bytes, mode: int, *, replace: bool) -> None:
    partial = path.parent / f"zecc-{secrets.token_hex(8)}.partial"
    with _signals_deferred():
        if not replace and _create_whole(path, data, mode):
            return
        try:
            if not (replace and _create_whole(partial, data, mode)):
                with _filled(partial, os.O_CREAT | os.O_EXCL, data, mode):
                    pass
            if not replace:
                path.touch(mode, exist_ok=False)
            partial.replace(path)
        finally:
            with suppress(OSError):
                partial.unlink()


def _stream(path: Path) -> tuple[int, int] | None:
    """Return the process and the descriptor that a name such as /dev/stdout stands for."""
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if found := re.fullmatch(r"/proc/(\d+)(?:/task/\d+)?/fd/(\d{1,9})", str(path)):
            return int(found[1]), int(found[2])
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _write_stream(path: Path, process: int, descriptor: int, data: bytes) -> None:
    if str(process) != str(Path("/proc/self").readlink()):
        with path.open("ab") as file:
            file.write(data)
    elif os.get_inheritable(descriptor):
        write_all(descriptor, data)
    else:  # the caller did not open it; it may be the device
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def refuse_longer(name: str, longest: int) -> None:
    """Before long work, refuse a file that cannot hold what is to be written."""
    with suppress(OSError):
        status = Path(name).stat()
        if stat.S_ISREG(status.st_mode) and status.st_size > longest and not _stream(Path(name)):
            raise InputError(_EXISTS)


def _holds(path: Path, status: os.stat_result, data: bytes) -> bool:
    with suppress(OSError):
        return status.st_size == len(data) and path.read_bytes() == data
    return False


def write(name: str, data: bytes, *, secret: bool, overwrite: bool) -> None:
    """Write a whole file, with mode 0600 if it is secret. On failure, nothing has changed.

    Without `overwrite`, only an empty file is replaced. A stream is added to, and never replaced.
    """
    path = Path(name)
    try:
        if stream := _stream(path):
            return _write_stream(path, *stream, data)
        status = _status(path)
        kind = stat.S_IFMT(status.st_mode) if status else stat.S_IFREG
        if kind == stat.S_IFDIR or name.endswith("/"):
            raise InputError("it is a folder")
        if kind in (stat.S_IFCHR, stat.S_IFIFO):
            path.write_bytes(data)
        elif kind != stat.S_IFREG:
            raise InputError("it is a disk or a socket, not a file")
        elif overwrite or not (status and _holds(path, status, data)):
            if status and status.st_size and not overwrite:
                raise InputError(_EXISTS)
            target = path.resolve() if status or overwrite else path
            _write_file(target, data, 0o600 if secret else 0o666, replace=status is not None)
    except FileExistsError:
        raise InputError(_EXISTS) from None
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}") from None
    return None
