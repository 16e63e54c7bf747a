"""mbedTLS with the adapter, built as a user would, under AddressSanitizer."""

from collections import Counter
from functools import cache
from pathlib import Path

from handshake.mbedtls_peer import ADAPTER, ADAPTER_SOURCES
from sw.adapters.tests import stock_mbedtls
from sw.adapters.tests.core import counts

from zecc_hw import regmap
from zecc_tools.cache import cached
from zecc_tools.cosim import cross
from zecc_tools.process import JOBS, run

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
def programs():
    """Return the folder of ssl_client2, ssl_server2, and the example in its own CMake project."""
    tree = cross.mbedtls_source()

    def build(folder):
        settings = {"MBEDTLS_SOURCE_DIR": tree, "CMAKE_C_FLAGS": SANITIZE, "ZECC_WERROR": "ON"}
        options = (f"-D{name}={value}" for name, value in settings.items())
        run("cmake", "-S", ADAPTER / "example", "-B", folder, *options)
        run("cmake", "--build", folder, JOBS)
        stock_mbedtls.link_programs(folder, *_libraries(folder))

    sources = (*ADAPTER_SOURCES, ADAPTER / "example")
    return cached("mbedtls-adapted", build, str(stock_mbedtls.parts()), Path(__file__), *sources)


def _libraries(folder):
    archives = (folder / f"zecc/mbedtls/library/libmbed{n}.a" for n in ("tls", "x509", "crypto"))
    return (*archives, SANITIZE)


def libraries():
    """What follows a program's objects on the linker's command line."""
    return _libraries(programs())


def compile_program(output, source, *link):
    """Build a program of these tests."""
    includes = (f"-I{cross.mbedtls_source()}/include", *cross.LINUX.includes, f"-I{ADAPTER}")
    run("gcc", "-g", *cross.WARNINGS, *includes, source, *link, "-o", output)
    return output


def counted(core):
    """The adapter's counts, after checking them against the commands that reached the bus."""
    seen = Counter(_OPERATIONS[opcode] for opcode in core.commands())
    assert core.reported() == counts(**seen)
    return core.reported()
