"""The real RTL under Verilator: built on first use, kept in the user's cache."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int, c_uint32, c_void_p
from pathlib import Path

from zecc import _native
from zecc._tables import PROFILE_CURVES
from zecc.errors import DeviceError, InputError

BUILD_TIMEOUT_SECONDS = 1200

_SOURCES = Path(__file__).with_name("sim_sources")
_LIBRARY = "libzecc_sim.so"
_TOOLS = ("verilator", "make", "g++")
_OPTIONS = (
    *("--cc", "--exe", "--build", "-j", "2", "-O3", "--top-module", "zecc_top"),
    # Newer releases add warnings, and those must not stop a user's build.
    *("-Wno-fatal", "--x-assign", "unique", "--x-initial", "unique"),
    *("-CFLAGS", "-fPIC -fvisibility=hidden -I..", "-LDFLAGS", "-shared", "-o", _LIBRARY),
    "-DZECC_REST_IDLE_ENGINES",
    *("--unroll-count", "256", "-MAKEFLAGS", "OPT_FAST=-O3 OPT_GLOBAL=-O1"),
)
_SIGNATURES = {
    "zecc_sim_create": (c_void_p,),
    "zecc_sim_destroy": (None, c_void_p),
    "zecc_sim_bus": (c_void_p, c_void_p),
    "zecc_sim_reset": (None, c_void_p),
    "zecc_sim_run": (None, c_void_p, c_uint32),
    "zecc_sim_irq": (c_int, c_void_p),
}


def _cache() -> Path:
    if folder := os.environ.get("ZECC_CACHE_DIR"):
        return Path(folder).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser().absolute() / "zecc"


def _fingerprint() -> str:
    digest = hashlib.sha256(repr((_OPTIONS, os.uname().machine)).encode())
    for path in sorted(_SOURCES.iterdir()):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Let one process build while the others wait for it."""
    deadline = time.monotonic() + BUILD_TIMEOUT_SECONDS
    with path.open("w") as lock:
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise DeviceError(f"another build of the simulator holds {path}") from None
                time.sleep(0.2)
        yield


def _build(profile: str, library: Path) -> None:
    if missing := [tool for tool in _TOOLS if not shutil.which(tool)]:
        raise DeviceError(
            f"building the simulator needs {', '.join(missing)}; "
            f"on Debian or Ubuntu: sudo apt-get install {' '.join(missing)}"
        )
    if sys.stderr.isatty():
        print(f"zecc: building the simulator for {profile}, once", file=sys.stderr)
    log = library.with_name("build.log")
    rtl = [Path(line).name for line in (_SOURCES / "zecc.f").read_text().split()]
    command = ["verilator", *_OPTIONS, f'-GProfile="{profile}"', *rtl, "zecc_sim.cpp"]
    # A calling make must not lend its flags. Verilator's makefiles cannot take a path with a
    # space, so the build runs on a copy of the sources.
    environment = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS")}
    with tempfile.TemporaryDirectory(prefix="zecc-") as folder, log.open("w") as output:
        shutil.copytree(_SOURCES, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        try:
            subprocess.run(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                check=True,
                timeout=BUILD_TIMEOUT_SECONDS,
            )
        except subprocess.SubprocessError:
            raise DeviceError(f"the simulator for {profile} did not build; see {log}") from None
        partial = library.with_suffix(".partial")
        shutil.copy(Path(folder, "obj_dir", _LIBRARY), partial)
        partial.replace(library)


def library_path(profile: str) -> Path:
    """Return the shared library that simulates a profile, building it if need be."""
    if profile not in PROFILE_CURVES:
        raise InputError(f"no profile is named {profile!r}; there are {', '.join(PROFILE_CURVES)}")
    try:
        library = _cache() / f"{profile}-{_fingerprint()}" / _LIBRARY
        if not library.exists():
            library.parent.mkdir(parents=True, exist_ok=True)
            with _locked(library.with_name("lock")):
                if not library.exists():
                    _build(profile, library)
    except (OSError, RuntimeError) as error:
        raise DeviceError(
            f"cannot keep the simulator in the cache ({error}); set ZECC_CACHE_DIR to a folder"
        ) from None
    return library


class Simulator:
    """One simulated core. `bus` is the address of its zecc_bus."""

    def __init__(self, profile: str) -> None:
        self._handle: int | None = None
        path = library_path(profile)
        try:
            self._lib = _native.load(path, _SIGNATURES)
        except (OSError, AttributeError) as error:
            raise DeviceError(f"the simulator is damaged ({error}); delete {path.parent}") from None
        self._handle = self._lib.zecc_sim_create()
        if not self._handle:
            raise DeviceError("there is not enough memory for the simulator")
        self.bus: int = self._lib.zecc_sim_bus(self._handle)

    def _open_handle(self) -> int:
        if not self._handle:
            raise DeviceError("the simulator is closed")
        return self._handle

    def reset(self) -> None:
        self._lib.zecc_sim_reset(self._open_handle())

    def run(self, cycles: int) -> None:
        self._lib.zecc_sim_run(self._open_handle(), cycles)

    @property
    def irq(self) -> bool:
        return bool(self._lib.zecc_sim_irq(self._open_handle()))

    def close(self) -> None:
        handle, self._handle = self._handle, None
        if handle:
            self._lib.zecc_sim_destroy(handle)

    __del__ = close
