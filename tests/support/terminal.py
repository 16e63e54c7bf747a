"""Runs the zecc command on a terminal of its own."""

import fcntl
import os
import pty
import select
import subprocess
import termios

from support.cli import ZECC

PROMPT = b"Passphrase"


def _read(terminal):
    assert select.select([terminal], [], [], 600)[0], "the command waits"
    try:
        return os.read(terminal, 4096)
    except OSError:  # the other side has closed
        return b""


def run(*arguments, typed=b"", stdin=None):
    """Type at the passphrase prompt. Returns the exit status, and all that the terminal showed."""
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [ZECC, *arguments],
        stdin=theirs if stdin is None else stdin,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(2, termios.TIOCSCTTY, 0),
    ) as process:
        os.close(theirs)
        shown = b""
        try:
            while piece := _read(ours):
                shown += piece
                if PROMPT in shown:
                    typed = typed[os.write(ours, typed) :]
            return process.wait(60), shown.decode()
        finally:
            os.close(ours)
