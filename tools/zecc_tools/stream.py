"""Runs a program whose output is wanted line by line, as it comes."""

import subprocess
from collections.abc import Callable, Sequence
from threading import Timer


def stream(
    command: Sequence[object], on_line: Callable[[str], object], timeout: float
) -> int | None:
    """Pass on each line of both outputs. Return the exit status, or None after the timeout.

    If `on_line` raises, the program is killed.
    """
    with subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        watchdog = Timer(timeout, process.kill)
        watchdog.start()
        try:
            for line in process.stdout or ():
                on_line(line)
        except BaseException:
            process.kill()
            raise
        finally:
            timed_out = watchdog.finished.is_set()
            watchdog.cancel()
    return None if timed_out else process.returncode
