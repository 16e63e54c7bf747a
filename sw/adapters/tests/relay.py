"""A line between two of the tests' own programs that damages one P-256 key share."""

import re
import select
import socket
import threading
from contextlib import contextmanager, suppress

from sw.adapters.tests.loopback import HOST, TIMEOUT_SECONDS

# Up to the last byte of the point, in a TLS 1.3 key_share or a TLS 1.2 ClientKeyExchange.
_SHARE = re.compile(rb"(\x00\x17\x00|\x10\x00\x00\x42)\x41\x04.{63}(.)", re.DOTALL)


def _damage(data):
    found = _SHARE.search(data)
    return (
        data[: found.start(2)] + bytes([found[2][0] ^ 1]) + data[found.end() :] if found else data
    )


def _forward(listener, port, victim):
    with (
        listener.accept()[0] as client,
        socket.create_connection((HOST, port), TIMEOUT_SECONDS) as server,
        suppress(ConnectionError),
    ):
        damaged = client if victim == "client" else server
        while ready := select.select([client, server], [], [], TIMEOUT_SECONDS)[0]:
            data = ready[0].recv(65536)
            if not data:
                return
            target = server if ready[0] is client else client
            target.sendall(_damage(data) if target is damaged else data)


@contextmanager
def damaging(port, victim):
    """Yield a port that leads to `port`. The victim, "client" or "server", gets a bad point."""
    with socket.create_server((HOST, 0)) as listener:
        listener.settimeout(TIMEOUT_SECONDS)
        thread = threading.Thread(target=_forward, args=(listener, port, victim))
        thread.start()
        yield listener.getsockname()[1]
        thread.join(TIMEOUT_SECONDS)
