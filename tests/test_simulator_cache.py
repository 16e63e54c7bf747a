"""A damaged file in the simulator's cache is built again, and never loaded."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import zecc
from support import cli
from zecc import simulator

PROFILE = "compact8"
DAMAGE = {
    "truncated": lambda data: data[: len(data) // 2],
    "one byte short": lambda data: data[:-1],
    "emptied": lambda data: b"",
    "zero-filled": lambda data: bytes(len(data)),
    "a zeroed tail": lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
    "one bit flipped": lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:],
}


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """An empty cache, and a list of its builds. Each gives the real library without compiling."""
    contents, made = simulator.library_path(PROFILE).read_bytes(), []
    monkeypatch.setenv("ZECC_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(simulator, "compile_model", lambda *_: made.append(contents) or contents)
    return made


@pytest.mark.parametrize("suffix", ["", ".sha256"], ids=["library", "checksum"])
@pytest.mark.parametrize("damage", [*DAMAGE, "deleted"])
def test_damage_costs_one_build(builds, damage, suffix):
    library = simulator.library_path(PROFILE)
    victim = Path(f"{library}{suffix}")
    if damage == "deleted":
        victim.unlink()
    else:
        victim.write_bytes(DAMAGE[damage](victim.read_bytes()))
    for _ in range(2):
        with zecc.open("sim", profile=PROFILE) as device:
            assert device.profile == PROFILE
    assert builds == [library.read_bytes()] * 2


def test_those_who_find_damage_at_once_share_one_build(builds):
    library = simulator.library_path(PROFILE)
    library.write_bytes(b"")
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(simulator.library_path, [PROFILE] * 4)) == {library}
    assert len(builds) == 2


def test_a_rebuild_leaves_an_open_device_working(builds):
    with zecc.open("sim", profile=PROFILE) as device:
        library = simulator.library_path(PROFILE)
        before = library.stat().st_ino
        Path(f"{library}.sha256").unlink()
        assert simulator.library_path(PROFILE).stat().st_ino != before
        device.public_key("K-163", device.curve("K-163").generator).validate()


@pytest.mark.slow
def test_the_command_rebuilds_a_truncated_simulator_and_runtime(tmp_path, monkeypatch):
    monkeypatch.setenv("ZECC_CACHE_DIR", str(tmp_path))
    library = simulator.library_path(PROFILE)
    (runtime,) = tmp_path.glob("runtime-*/runtime.a")
    for victim in (library, runtime):
        victim.write_bytes(DAMAGE["truncated"](victim.read_bytes()))
    assert cli.values("info", "--profile", PROFILE)["profile"] == PROFILE
