"""mbedTLS 3.6's own TLS client and server, in its default configuration, with no adapter."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from zecc_tools.cache import cached
from zecc_tools.cosim import cross
from zecc_tools.process import run

PROGRAMS = ("ssl_client2", "ssl_server2")
# The rest takes longer to optimise than it ever runs.
_OPTIMISED = ("bignum.c", "bignum_core.c", "ecp_curves.c")


def compile_all(folder, sources, *flags):
    """Return the objects. mbedTLS's private and test headers are in reach."""
    tree = cross.mbedtls_source()
    places = ("include", "library", "tests/include", "framework/tests/include")
    includes = [f"-I{tree / name}" for name in (*places, "framework/tests/programs")]

    def compile_one(source):
        level = "-O1" if source.name in _OPTIMISED else "-O0"
        run("gcc", level, *includes, *flags, "-c", source, cwd=folder)
        return folder / f"{source.stem}.o"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def _archive(folder, name, sources):
    run("ar", "rcs", folder / name, *compile_all(folder, sources))


@cache
def parts():
    """Return a folder with each program's object, and libtest.a: what mbedTLS's tests share."""
    tree = cross.mbedtls_source()

    def build(folder):
        shared = (
            "programs/ssl/ssl_test_lib.c",
            "programs/test/query_config.c",
            "tests/src/certs.c",
        )
        helpers = sorted(tree.glob("framework/tests/src/*.c"))
        _archive(folder, "libtest.a", [*helpers, *(tree / name for name in shared)])
        compile_all(folder, [tree / f"programs/ssl/{name}.c" for name in PROGRAMS])

    return cached("mbedtls-parts", build, str(tree), Path(__file__))


@cache
def link_programs(*libraries):
    """Return a folder with ssl_client2 and ssl_server2."""

    def link(folder):
        for name in PROGRAMS:
            run(
                "gcc", parts() / f"{name}.o", parts() / "libtest.a", *libraries, "-o", folder / name
            )

    return cached("mbedtls-programs", link, str(parts()), *map(str, libraries))


@cache
def library():
    """Return one archive with all of mbedTLS."""
    tree = cross.mbedtls_source()

    def build(folder):
        _archive(folder, "libstock.a", sorted(tree.glob("library/*.c")))

    return cached("mbedtls-stock", build, str(tree), Path(__file__)) / "libstock.a"


def programs():
    return link_programs(library())
