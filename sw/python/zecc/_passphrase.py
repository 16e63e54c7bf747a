"""Where the command line gets a passphrase: a file, the environment, or the terminal."""

import getpass
import json
import os
import warnings
from argparse import Namespace

from zecc import _files
from zecc.errors import InputError, PassphraseNeeded

VARIABLE = "ZECC_PASSPHRASE"
MAX_BYTES = 4096

_NONE = f"the key is encrypted; give its passphrase with --passphrase-file or in ${VARIABLE}"


def _from_file(name: str) -> list[bytes]:
    """The first line as it was typed, and as OpenSSL reads it: with any BOM and CR."""
    with _files.about(name):
        data = _files.read(name, MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"the file is too large for a passphrase: over {MAX_BYTES >> 10} KiB")
    typed = data.decode(json.detect_encoding(data), "replace").partition("\n")[0].encode()
    literal = data.partition(b"\n")[0]
    return list(dict.fromkeys((typed.removesuffix(b"\r"), literal.removesuffix(b"\r"), literal)))


def _someone_can_answer(args: Namespace) -> bool:
    """Where standard input carries a file, standard error shows whether a person is there."""
    terminal = 2 if _files.STANDARD_STREAM in _files.inputs(args).values() else 0
    try:
        return os.tcgetpgrp(terminal) == os.getpgrp()  # a background job would be stopped
    except OSError:
        return os.isatty(terminal)


def _from_terminal(key_name: str) -> bytes:
    with warnings.catch_warnings():
        # Or getpass would read a pipe, or echo what is typed.
        warnings.simplefilter("error", getpass.GetPassWarning)
        try:
            return os.fsencode(getpass.getpass(f"Passphrase for {key_name}: "))
        except (EOFError, OSError, UnicodeError, getpass.GetPassWarning):
            raise PassphraseNeeded(_NONE) from None


def candidates(args: Namespace) -> list[bytes]:
    """Return the readings of the passphrase for `args.key`."""
    if args.passphrase_file is not None:
        return _from_file(args.passphrase_file)
    variable = VARIABLE if args.passphrase_env is None else args.passphrase_env
    if variable in os.environ:
        return [os.fsencode(os.environ[variable])]
    if args.passphrase_env is not None:
        raise PassphraseNeeded(f"the key is encrypted, and ${variable} is not set")
    if not _someone_can_answer(args):
        raise PassphraseNeeded(_NONE)
    return [_from_terminal(args.key)]
