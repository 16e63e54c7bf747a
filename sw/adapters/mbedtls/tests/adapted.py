"""mbedTLS with the adapter, built as a user would, under AddressSanitizer."""

from collections import Counter
from functools import cache
from pathlib import Path

from sw.adapters.tests import stock_mbedtls
from sw.adapters.tests.core import counts

from zecc_hw import ROOT, regmap
from zecc_tools.cosim import cross

HERE = Path(__file__).parent
ADAPTER = cross.MBEDTLS_ADAPTER
HOOKS = (f"-I{ADAPTER}", '-DMBEDTLS_USER_CONFIG_FILE="zecc_mbedtls_hooks.h"')
SANITIZE = "-fsanitize=address"
_OPERATIONS = {
    regmap.code("opcode", opcode): operation
    for opcode, operation in {
        "PUBKEY": "keygen",
        "MUL": "ecdh",
        "ECDH": "ecdh",
        "SIGN": "sign",
        "VERIFY": "verify",
    }.items()
}


@cache
def example():
    """Return the example, built in its own CMake project."""
    settings = {
        "MBEDTLS_SOURCE_DIR": cross.mbedtls_source(),
        "CMAKE_C_FLAGS": SANITIZE,
        "ZECC_WERROR": "ON",
    }
    return cross.cmake("mbedtls-adapted", ADAPTER / "example", settings) / "example"


def libraries():
    """What follows a program's objects on the linker's command line."""
    folder = example().parent / "zecc/mbedtls/library"
    return (*(folder / f"libmbed{name}.a" for name in ("tls", "x509", "crypto")), SANITIZE)


def programs():
    """Return the folder of ssl_client2 and ssl_server2."""
    return stock_mbedtls.link_programs(*libraries())


def program(source, *link):
    """Build a program of these tests, on the adapted libraries unless others are given."""
    includes = (f"-I{cross.mbedtls_source()}/include", *cross.LINUX.includes, f"-I{ADAPTER}")
    command = ("gcc", "-g", *cross.WARNINGS, *includes, HERE / source, *(link or libraries()))
    headers = (ROOT / "drivers/tests/check.h", *sorted(ROOT.glob("benchmarks/*.h")), str(example()))
    return cross.compiled(f"mbedtls-{Path(source).stem}", command, *headers)


def counted(core):
    """The adapter's counts, after checking them against the commands that reached the bus."""
    seen = Counter(_OPERATIONS[opcode] for opcode in core.commands())
    assert core.reported() == counts(**seen)
    return core.reported()
