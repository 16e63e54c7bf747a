"""The example firmware's sources, gathered so that Vitis needs no symbol defined."""

import shutil
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.board import BoardError
from zecc_tools.cosim import cross
from zecc_tools.process import ToolError

STACK_BYTES = 0x8000
HEAP_BYTES = 0x10000  # for printf; libzecc has no heap

_FOLDERS = (
    "drivers/core",
    "drivers/baremetal",
    "sw/libzecc/include",
    "sw/libzecc/src",
    "sw/examples/firmware",
)


def _mbedtls() -> Path:
    try:
        return cross.mbedtls_source()
    except ToolError as error:
        raise BoardError(
            f"the firmware needs mbedTLS's source, but {str(error).splitlines()[0].rstrip(':')}; "
            "unpack a 3.6 release from github.com/Mbed-TLS/mbedtls and set MBEDTLS to its folder"
        ) from None


def gather(work: Path) -> None:
    """Fill src/ with all that is compiled, and include/ with what that includes."""
    mbedtls = _mbedtls()
    sources, headers = work / "src", work / "include"
    sources.mkdir()
    shutil.copytree(mbedtls / "include", headers, ignore=shutil.ignore_patterns("*.txt", ".*"))
    # In place of mbedTLS's own, so that no quoted path must pass through Vitis's settings.
    shutil.copyfile(cross.HASH_CONFIG, headers / "mbedtls/mbedtls_config.h")
    for name in cross.HASH_SOURCES:
        shutil.copyfile(mbedtls / "library" / name, sources / name)
    files = list((mbedtls / "library").glob("*.h"))
    files += (file for name in _FOLDERS for file in (ROOT / name).iterdir())
    for file in files:
        if file.suffix in (".c", ".h", ".inc"):
            target = (sources if file.suffix == ".c" else headers) / file.name
            if target.exists():
                raise BoardError(f"the firmware has two files named {file.name}; rename {file}")
            shutil.copyfile(file, target)
