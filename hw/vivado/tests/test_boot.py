import re

import pytest

from zecc_tools.board.boards import BOARDS
from zecc_tools.cosim import cross, debian
from zecc_tools.process import ToolError, run

pytestmark = pytest.mark.system


@pytest.fixture(autouse=True)
def _sources(host, tmp_path_factory):
    host.set(
        MBEDTLS=cross.mbedtls_source(), ZECC_CACHE_DIR=tmp_path_factory.getbasetemp() / "cache"
    )


def booted(host, board="microzed-7020", release="2024.1", tools=("vitis",)):
    host.built(board, release)
    host.install(release, *tools)
    return host.make("boot", board) / "boot"


def generations():
    yield from ((board, "2020.2", ("vitis", "xsct"), "xsct") for board in BOARDS)
    yield from ((board, "2024.1", ("vitis", "xsct"), "vitis") for board in BOARDS)
    yield "microzed-7010", "2023.1", ("vitis", "xsct"), "xsct"
    yield "microzed-7010", "2023.2", ("vitis", "xsct"), "vitis"
    yield "microzed-7020", "2024.2", ("xsct",), "xsct"
    yield "pynq-z1", "2025.1", ("vitis",), "vitis"
    yield "pynq-z2", "2026.1", ("vitis", "xsct"), "vitis"


@pytest.mark.parametrize(("board", "release", "tools", "used"), list(generations()))
def test_boot_bin_has_the_fsbl_the_bitstream_and_the_firmware(host, board, release, tools, used):
    folder = booted(host, board, release, tools)
    assert set(host.contents(folder)) == {"BOOT.BIN", "BOOT.bif", "fsbl.elf", "firmware.elf"}
    assert bool(host.calls("setws")) == (used == "xsct")
    assert bool(host.calls("vitis.dispose")) == (used == "vitis")
    assert "-O2" in host.calls("compile")[0]

    listing = run("bootgen", "-arch", "zynq", "-read", folder / "BOOT.BIN")
    assert re.findall(r"IMAGE HEADER \((.*)\)", listing) == ["fsbl.elf", "zecc.bit", "firmware.elf"]
    rows = map(str.split, run("arm-none-eabi-nm", folder / "firmware.elf").splitlines())
    symbols = {row[2]: int(row[0], 16) for row in rows if len(row) == 3}
    assert {"main", "zecc_ecdh", "zecc_baremetal_open", "mbedtls_sha512_update"} <= set(symbols)
    sizes = [symbols[f"_{name}_SIZE"] for name in ("STACK", "HEAP", "IRQ_STACK")]
    assert sizes == [0x8000, 0x10000, 1024]


@pytest.mark.parametrize(
    ("release", "tools", "fault", "message"),
    [
        ("2024.1", (), "", "vitis or xsct is not on the path; install Vitis"),
        ("2022.1", ("vitis",), "", "xsct is not on the path; Vitis 2022.1 needs it"),
        ("2026.1", ("xsct",), "", "XSCT is disabled in Vitis 2026.1"),
        ("2024.1", ("vitis",), "fsbl", "vitis failed: fsbl.elf did not build"),
        ("2024.1", ("vitis",), "compile", "vitis failed: firmware.elf did not build"),
        ("2022.1", ("xsct",), "fsbl", "xsct failed: fsbl.elf did not build"),
        ("2022.1", ("xsct",), "compile", "xsct failed: firmware.elf did not build"),
    ],
)
def test_a_failure_leaves_the_last_image(host, release, tools, fault, message):
    booted(host)
    host.install(release, *tools)
    host.set(STANDIN_FAULT=fault)
    assert message in host.refusal("boot", "microzed-7020")


def test_the_bitstream_must_be_there_and_whole(host):
    assert "run `make bitstream BOARD=pynq-z2`" in host.refusal("boot")
    folder = host.built()
    folder.rename(folder.with_name("pynq-z1"))
    assert "was built for pynq-z2" in host.refusal("boot", "pynq-z1")
    host.built()
    (folder / "zecc.bit").write_bytes(b"other")
    assert "zecc.bit is missing or has changed" in host.refusal("boot")
    (folder / "manifest.json").write_text("[]")
    assert "manifest.json is missing or damaged" in host.refusal("boot")


def test_a_host_without_debians_mirror_is_told_how_to_supply_mbedtls(host, monkeypatch):
    def no_mirror(*_):
        raise ToolError("apt knows no Debian mirror")

    host.built()
    host.install("2024.1", "vitis")
    host.set(MBEDTLS=host.folder)
    assert "is not the source of mbedTLS 3.6; unpack a 3.6 release" in host.refusal("boot")
    monkeypatch.delenv("MBEDTLS")
    monkeypatch.setattr(debian, "source", no_mirror)
    assert "set MBEDTLS to its folder" in host.refusal("boot")


def test_a_new_bitstream_takes_the_old_image_away(host):
    folder = booted(host)
    host.built("microzed-7020")
    assert not folder.exists()
    assert "run `make boot BOARD=microzed-7020`" in host.refusal("jtag", "microzed-7020")


@pytest.mark.parametrize("tool", ["xsdb", "xsct"])
def test_jtag_sets_up_the_ps_before_the_firmware_runs(host, tool):
    booted(host)
    host.install("2022.1", tool)
    host.make("jtag", "microzed-7020")
    steps = [call[-1].rpartition("/")[2] for call in host.calls() if call[0] != "targets"]
    assert steps[steps.index("zecc.bit") :] == [
        *("zecc.bit", "-processor", "ps7_init", "ps7_post_config", "firmware.elf"),
        *("con", "disconnect"),
    ]


def test_jtag_says_what_is_missing(host):
    booted(host)
    assert "xsdb or xsct is not on the path" in host.refusal("jtag", "microzed-7020")
    host.install("2024.1", "xsdb")
    host.set(STANDIN_FAULT="no-cable")
    assert "check the power, the cable" in host.refusal("jtag", "microzed-7020")
