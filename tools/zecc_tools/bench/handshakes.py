"""Calls the TLS benchmarks of benchmarks/handshake."""

import importlib
import sys

from zecc_hw import ROOT
from zecc_tools.bench import Json

LIBRARIES = {"mbedtls": "handshake.mbedtls_peer", "openssl": "handshake.openssl"}


def run(library: str, on_board: bool) -> list[Json]:
    if str(ROOT) not in sys.path:
        sys.path.append(str(ROOT))  # they import the adapters' builders from there
    return list(importlib.import_module(LIBRARIES[library]).run(on_board))
