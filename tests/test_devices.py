"""Which core `zecc.open` picks, and sharing it. drivers/linux/tests has the board's side."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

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


@contextmanager
def busy(work, threads=4):
    """Yield the results of `work`, which threads call again and again meanwhile."""
    results, stop = [], threading.Event()

    def repeat():
        while not stop.is_set():
            try:
                results.append(work())
            except zecc.Error as error:
                results.append(str(error))

    pool = [threading.Thread(target=repeat) for _ in range(threads)]
    for thread in pool:
        thread.start()
    try:
        yield results
    finally:
        stop.set()
        for thread in pool:
            thread.join()


SEVEN = openssl.base_multiple(CURVES["B-163"], 7)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_uses_a_device_that_threads_of_its_parent_held(fast233):
    with busy(lambda: fast233.mul("B-163", 7).point()) as answers:
        for _ in range(60):
            if (child := os.fork()) == 0:
                right = False
                try:
                    signal.signal(signal.SIGALRM, signal.SIG_DFL)
                    signal.alarm(60)
                    right = fast233.mul("B-163", 7).point() == SEVEN
                    fast233.close()
                finally:
                    os._exit(int(not right))
            assert os.waitpid(child, 0)[1] == 0
    assert set(answers) == {SEVEN}


def test_hardening_and_closing_wait_for_calls_in_flight():
    device = zecc.open("sim")
    with busy(lambda: device.mul("B-163", 7).point()) as answers:
        for action in (device.harden, device.close):
            assert device.mul("B-163", 7).point() == SEVEN
            action()
    assert set(answers) <= {SEVEN, "the device is closed"}
    assert SEVEN in answers


def test_ctrl_c_at_any_call_or_return_leaves_the_device_free(monkeypatch):
    """Those are the places where Python runs a signal's handler."""
    monkeypatch.setattr("zecc._link.IDLE_TIMEOUT_SECONDS", 5)
    for place in count():
        device, events = zecc.open("sim", profile="fast233"), count()
        key, peer = device.private_key("B-163", 7), device.mul("B-163", 1)

        def interrupt(_frame, event, _argument, place=place, events=events):
            if event != "c_call" and next(events) == place:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            key.exchange(peer)
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.setprofile(None)
        with ThreadPoolExecutor(1) as other:
            assert other.submit(key.exchange, peer).result(60) == SEVEN[1:22]
            other.submit(device.close).result(60)
    assert place > 5
