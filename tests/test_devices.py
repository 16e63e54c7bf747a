"""Which core `zecc.open` picks, and sharing it. drivers/linux/tests has the board's side."""

import os
import signal
import threading

import pytest

import zecc
from support import cli
from zecc import simulator
from zecc_hw.curves import CURVES
from zecc_tools.testkit import openssl


@pytest.fixture
def library():
    return f"sim:{simulator.library_path('fast233')}"


def test_the_variable_counts_only_where_the_caller_names_nothing(monkeypatch, library):
    monkeypatch.setenv("ZECC_DEVICE", library)
    with zecc.open() as device:
        assert (device.profile, device.driver) == ("fast233", "simulator")
        assert device.mul("B-163", 5).point() == openssl.base_multiple(CURVES["B-163"], 5)
    assert device.cycles > 0
    assert cli.values("info")["profile"] == "fast233"
    assert cli.values("info", "--device", "auto")["profile"] == "z7020"
    monkeypatch.setenv("ZECC_DEVICE", "")
    with zecc.open() as device:
        assert device.name == "sim"


def test_an_error_says_what_the_library_said(tmp_path):
    with pytest.raises(zecc.DeviceError, match=str(tmp_path / "missing")):
        zecc.open(tmp_path / "missing")
    (tmp_path / "plain").write_bytes(b"not a device")
    assert "plain" in cli.error("info", "--device", tmp_path / "plain", status=3)
    assert (tmp_path / "plain").read_bytes() == b"not a device"


@pytest.mark.parametrize("name", ["", "sim\0"])
def test_a_name_that_c_would_misread_is_refused(name):
    with pytest.raises(zecc.InputError, match="names no device"):
        zecc.open(name)


def test_the_simulator_polls_and_has_no_interrupt(library):
    for name in ("sim", library):
        with zecc.open(name, profile="fast233", wait="poll") as device:
            with pytest.raises(zecc.DeviceError, match="interrupt"):
                device.set_wait("interrupt")
            assert device.wait == "poll"
            assert device.selftest("B-163")
    with pytest.raises(zecc.InputError, match="auto, poll, interrupt"):
        zecc.open("sim", wait="sleep")
    assert "interrupt" in cli.error("info", "--wait", "interrupt", status=3)


def test_a_link_closes_twice_and_then_says_so(library):
    device = zecc.open(library)
    device.close()
    device.close()
    for call in (lambda: device.mul("B-163", 5), lambda: device.set_wait("poll")):
        with pytest.raises(zecc.DeviceError, match="closed"):
            call()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_uses_a_device_that_a_thread_of_its_parent_held(fast233):
    expected, stop = openssl.base_multiple(CURVES["B-163"], 7), threading.Event()
    answers = []

    def work():
        while not stop.is_set():
            answers.append(fast233.mul("B-163", 7).point())

    thread = threading.Thread(target=work)
    thread.start()
    try:
        for _ in range(8):
            if (child := os.fork()) == 0:
                right = False
                try:
                    signal.alarm(20)
                    right = fast233.mul("B-163", 7).point() == expected
                    fast233.close()
                finally:
                    os._exit(int(not right))
            assert os.waitpid(child, 0)[1] == 0
    finally:
        stop.set()
        thread.join()
    assert set(answers) == {expected}
