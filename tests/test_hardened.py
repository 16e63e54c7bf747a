"""Hardened mode through Python and the command line, against OpenSSL and the RFCs."""

import os
import random
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

import zecc
from support import cavp, cli, points
from support.registers import OFFSETS
from support.signer import is_valid
from zecc import _native
from zecc_hw import regmap
from zecc_hw.curves import CURVES
from zecc_hw.profiles import PROFILES
from zecc_tools.testkit import openssl
from zecc_tools.testkit.bus import TappedCore

BOARDS = ("z7020", "z7010")
CUSTOM = "secp224r1"
ALL = (*CURVES, CUSTOM)
# The plain mode multiplies on an Edwards curve only with tables.
WITHOUT_TABLES = {"Ed25519": "X25519", "Ed448": "X448"}
NOT_HARDENED, ENTROPY = 23, 72
NO_MODE = "profile fast233 has no hardened mode; profiles that do: z7020, z7010"


def curve_named(name):
    return openssl.foreign_curve(name) if name == CUSTOM else CURVES[name]


def on(names, quick=lambda profile, curve: True):
    """Runs a test on both boards for each of these curves. What is not quick is marked slow."""
    chosen = [
        pytest.param(p, name, marks=[] if quick(p, curve_named(name)) else [pytest.mark.slow])
        for p in BOARDS
        for name in names
    ]
    return pytest.mark.parametrize(("profile", "name"), chosen)


def is_short(profile, curve):
    return curve.field_bits <= 256


class Board:
    """A hardened core and a plain one. A call must take as many cycles as the first of its kind."""

    def __init__(self, hardened, plain):
        self.hardened, self.plain, self.cycles = hardened, plain, {}
        for device in (hardened, plain):
            device.define_curve(CUSTOM, **openssl.parameters(CUSTOM))

    def timed(self, kind, call, *arguments, **options):
        before = self.hardened.cycles
        result = call(*arguments, **options)
        cycles = self.hardened.cycles - before
        assert cycles == self.cycles.setdefault(kind, cycles) > 0
        return result

    def public(self, name, scalar):
        return self.timed(name, self.hardened.private_key(name, scalar).public_key)

    def exchange(self, name, scalar, point):
        key, peer = self.hardened.private_key(name, scalar), self.hardened.public_key(name, point)
        return self.timed(name, key.exchange, peer)

    def sign(self, key, message, **options):
        key._prepare()
        return self.timed((key.curve, "sign"), key.sign, message, **options)

    def plain_cycles(self, name):
        curve = self.plain.curve(WITHOUT_TABLES.get(name, name))
        if (curve, "plain") not in self.cycles:
            peer, before = self.plain.public_key(curve, curve.generator), self.plain.cycles
            self.plain.private_key(curve, 9).exchange(peer)
            self.cycles[curve, "plain"] = self.plain.cycles - before
        return self.cycles[curve, "plain"]


@pytest.fixture(scope="module")
def boards():
    with ExitStack() as stack:
        yield {
            p: Board(
                *(stack.enter_context(zecc.open("sim", profile=p, hardened=h)) for h in (1, 0))
            )
            for p in BOARDS
        }


@pytest.fixture
def board(boards, profile):
    return boards[profile]


def public_by_openssl(curve, scalar):
    return openssl.public(openssl.private_der(curve, scalar))


# Answers and cycles


@on(ALL)
def test_fresh_keys_give_openssls_answer_in_at_most_twice_the_cycles(board, name):
    curve = curve_named(name)
    private = openssl.generate(curve)
    key = board.hardened.load_private_key(private)
    if points.is_edwards(curve):
        assert board.timed(name, key.public_key).public_bytes() == openssl.public(private), private
    else:
        peer = openssl.public(openssl.generate(curve))
        secret = board.timed(name, key.exchange, board.hardened.load_public_key(peer))
        assert secret == openssl.derive(private, peer), (private, peer)
    assert board.plain_cycles(name) < board.cycles[name] <= 2 * board.plain_cycles(name)


def check_edge_keys(board, name, offsets):
    curve = curve_named(name)
    for scalar in (offset % curve.order for offset in offsets):
        assert board.public(name, scalar).public_bytes() == public_by_openssl(curve, scalar), scalar


@on(ALL)
def test_the_last_key(board, name):
    """Its ladder ends with one point at infinity."""
    check_edge_keys(board, name, [-1])


@on(ALL, is_short)
def test_the_other_edge_keys(board, name):
    check_edge_keys(board, name, [1, 2, -2])


@on(["B-233", "K-163", "P-256", CUSTOM])
def test_mul_and_new_keys(board, name):
    curve, draw = curve_named(name), random.Random(name)
    j, k = (draw.randrange(1, curve.order) for _ in range(2))
    product = board.timed(name, board.hardened.mul, name, k, openssl.base_multiple(curve, j))
    assert product.point() == openssl.base_multiple(curve, j * k % curve.order)
    key = board.timed(name, board.hardened.generate_key, name)
    assert b"Key is valid" in openssl.run("pkey", "-check", data=key.private_bytes())


@on([name for name in CURVES if name[1] == "-"], is_short)
def test_rfc_6979(board, name):
    private, records = cavp.rfc_6979(name)
    key = board.hardened.load_private_key(private)
    usable = [record for record in records if record["DigestSign"] != "SHA1"]
    for record in random.Random(name).sample(usable, 2 if is_short(None, key.curve) else 1):
        signature = board.sign(key, record["Input"].strip('"').encode(), hash=record["DigestSign"])
        assert signature.hex() == record["Output"].lower(), record


@on(["secp256k1", "brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1", CUSTOM], is_short)
def test_ecdsa_on_the_curves_that_the_rfc_lacks(board, name):
    curve = curve_named(name)
    private = openssl.private_der(curve, curve.order - 1)
    signature = board.sign(board.hardened.load_private_key(private), b"message")
    assert openssl.verifies(curve, openssl.public(private), signature, b"message")
    assert signature == board.plain.load_private_key(private).sign(b"message")


@on(["Ed25519", "Ed448"], is_short)
def test_rfc_8032(board, name):
    for private, public, message, context, signature in cavp.rfc_8032(name)[0:3:2]:
        key = board.hardened.private_key(name, private)
        assert board.timed(name, key.public_key).point() == public
        assert board.sign(key, message, context=context) == signature


@on(["K-163", "P-256", "Ed25519"])
def test_verification(board, name):
    private = openssl.generate(CURVES[name])
    signature = openssl.sign(CURVES[name], private, b"message")
    verify = board.hardened.load_public_key(openssl.public(private)).verify
    assert is_valid(verify, signature, b"message"), (private, signature)
    assert not is_valid(verify, signature, b"massage"), (private, signature)


@on(["X25519", "X448"], is_short)
def test_rfc_7748(board, name):
    for record in cavp.all_records(f"{name}/rfc7748.txt"):
        scalar, u = (bytes.fromhex(record[part]) for part in ("INPUT_SCALAR", "INPUT_U"))
        assert board.exchange(name, scalar, u).hex() == record["OUTPUT_U"]


@on(["X25519", "X448"], is_short)
def test_twist_and_non_canonical_points(board, name):
    """The twist has another order, so a multiple of the curve's alone would change the answer."""
    curve, top = CURVES[name], 256 ** CURVES[name].field_bytes - 1
    cubics = ((x, x**3 + curve.a * x * x + x) for x in range(2, 99))
    twist = next(x for x, cubic in cubics if pow(cubic, curve.p // 2, curve.p) > 1)
    for scalar, u in ((top, twist), (0, curve.p + curve.gx), (top // 3, top)):
        point = u.to_bytes(curve.field_bytes, "little")
        files = openssl.private_der(curve, scalar), openssl.public_der(curve, point)
        assert board.exchange(name, scalar, point) == openssl.derive(*files), u


# Refusals


def refusal(call, *arguments):
    with pytest.raises(zecc.InputError) as caught:
        call(*arguments)
    return type(caught.value), caught.value.status, str(caught.value)


def exchange_with(device, name, point):
    return device.private_key(name, 9).exchange(device.public_key(name, point))


@on([name for name in ALL if name not in WITHOUT_TABLES], is_short)
def test_bad_points_are_refused_as_in_plain_mode(board, name):
    curve = curve_named(name)
    if points.is_montgomery(curve):
        numbers = (*points.small_order_points(curve), curve.p, curve.p + 1)
        bad = [(u.to_bytes(curve.field_bytes, "little"), "small order") for u in numbers]
    else:
        found = points.bad_points(curve).values()
        bad = [(points.encode(curve, *point), points.CAUSES[error]) for point, error in found]
    for point, cause in bad:
        hardened = refusal(exchange_with, board.hardened, name, point)
        assert hardened == refusal(exchange_with, board.plain, name, point)
        assert cause in hardened[2]


@on([name for name in ALL if not points.has_string_keys(curve_named(name))])
def test_bad_scalars_are_refused_as_in_plain_mode(board, name):
    """The core cannot check the range of a blinded scalar, so the library must."""
    n = curve_named(name).order
    for scalar in (0, n, n + 1, 1 << 575 | 1, 1 << 600 | 1):
        hardened = refusal(board.hardened.mul, name, scalar)
        assert hardened == refusal(board.plain.mul, name, scalar)
        assert hardened[0] is zecc.InvalidScalar


# The option


class Watched:
    """A z7020 whose writes are kept."""

    def __init__(self):
        self.writes = []
        self.device = zecc.Device(TappedCore("z7020", self._keep), "watched")

    def _keep(self, offset, value):
        self.writes.append((offset, value))
        return value

    def written(self, name):
        return [value for offset, value in self.writes if offset == OFFSETS[name]]

    def opcodes(self):
        return {command & 0xFF for command in self.written("COMMAND")}


@pytest.fixture
def watched():
    found = Watched()
    with found.device:
        yield found


def uses_of_a_secret(device, name="K-163"):
    """The keys are made now, and used by each call."""
    key, peer = device.private_key(name, 77), device.public_key(name, device.curve(name).generator)
    return [
        lambda: device.generate_key(name),
        lambda: device.mul(name, 77),
        key.public_key,
        lambda: key.exchange(peer),
        lambda: key.sign(b"message"),
        lambda: key.sign_digest(bytes(32)),
    ]


def test_it_is_off_until_asked_for_and_then_stays_on(watched):
    device = watched.device
    assert (device.has_hardened_mode, device.hardened) == (True, False)
    with pytest.raises(AttributeError):
        device.hardened = True
    calls = uses_of_a_secret(device)
    device.harden()
    assert device.hardened
    for call in calls:
        watched.writes.clear()
        call()
        assert regmap.code("opcode", "HARDENED_MUL") in watched.opcodes()
        assert 77 not in watched.written("SCALAR")
    with pytest.raises(AttributeError):
        device.hardened = False


def test_each_call_draws_anew_even_after_a_fork(watched):
    watched.device.harden()
    watched.device.mul("K-163", 77)
    reader, writer = os.pipe()
    child = os.fork()
    try:
        watched.device.mul("K-163", 77)
        drawn = [*watched.written("SCALAR"), *watched.written("MASK")]
        if child == 0:
            os.write(writer, " ".join(map(str, drawn)).encode())
    finally:
        if child == 0:
            os._exit(0)
        os.close(writer)
    with os.fdopen(reader) as pipe:
        drawn += map(int, pipe.read().split())
    os.waitpid(child, 0)
    assert (len(drawn), len(set(drawn))) == (8, 6)


def test_a_batch(watched, device):
    watched.device.harden()
    curve, bad = CURVES["B-233"], points.bad_points(CURVES["B-233"])["order 2"][0]

    def results(source):
        key = source.private_key("B-233", 77)
        peers = (openssl.base_multiple(curve, 5), points.encode(curve, *bad))
        jobs = [zecc.Exchange(key, source.public_key("B-233", peer)) for peer in peers]
        jobs += [zecc.Sign(key, b"one"), zecc.Sign(source.private_key("Ed25519", 77), b"two")]
        return [result or str(result.error) for result in source.batch(jobs)]

    assert results(watched.device) == results(device)
    (key,) = watched.device.batch([zecc.Generate("B-233")])
    assert b"Key is valid" in openssl.run("pkey", "-check", data=key.private_bytes())
    assert 77 not in watched.written("SCALAR")
    plain = {regmap.code("opcode", name) for name in ("ECDH", "SIGN", "COMMIT")}
    assert not plain & watched.opcodes()


def test_without_randomness_nothing_reaches_the_core(watched, monkeypatch):
    monkeypatch.setattr("zecc.device.RANDOM", _native.RandomFunction(lambda *_: 1))
    device = watched.device
    calls = uses_of_a_secret(device)
    calls += [lambda: list(device.batch([zecc.Sign(device.private_key("P-256", 77), b"")]))]
    device.harden()
    for call in calls:
        with pytest.raises(zecc.DeviceError, match="random source") as caught:
            call()
        assert caught.value.status == ENTROPY
    assert watched.opcodes() == set()


def test_a_profile_without_the_mode_runs_no_secret():
    with pytest.raises(zecc.InputError, match=NO_MODE):
        zecc.open("sim", profile="fast233", hardened=True)
    with zecc.open("sim", profile="fast233") as device:
        assert not device.has_hardened_mode
        with pytest.raises(zecc.InputError, match=NO_MODE):
            device.harden()
        for call in uses_of_a_secret(device):
            assert refusal(call)[1] == NOT_HARDENED
        assert device.cycles == 0


def test_the_packages_constants_match_their_sources():
    assert regmap.code("opcode", "HARDENED_MUL") == _native.HARDENED_OPCODE
    assert tuple(name for name, profile in PROFILES.items() if profile.hardened) == BOARDS


# The command line


@pytest.mark.parametrize("profile", BOARDS)
def test_each_command_gives_the_same_answer_in_more_cycles(keys, profile):
    Path("message").write_bytes(b"message")
    cli.output("sign", "alice.pem", "message", "-o", "signature", "--profile", profile)
    commands = [
        ("mul", "--curve", "K-163", "--scalar", "c0ffee"),
        ("pubkey", "alice.pem"),
        ("ecdh", "alice.pem", "bob.pub"),
        ("sign", "alice.pem", "message", "-o", "-"),
        ("verify", "alice.pub", "message", "signature"),
        ("keygen", "--curve", "B-163", "-o", "new.pem", "--force"),
    ]
    for command in commands[:: 1 if profile == "z7020" else 3]:
        plain = cli.values(*command, "--profile", profile)
        hardened = cli.values(*command, "--profile", profile, "--hardened")
        assert hardened.pop("cycles") > plain.pop("cycles")
        assert hardened.pop("key_check_cycles", 1) > plain.pop("key_check_cycles", 0)
        assert hardened == plain


def test_info_says_whether_the_core_has_the_mode():
    for options, text, flags in (
        (("info",), "available, with --hardened", (True, False)),
        (("--hardened", "info"), "on", (True, True)),
        (("info", "--profile", "fast233"), "not available", (False, False)),
    ):
        assert f"hardened  {text}" in cli.output(*options).splitlines()
        info = cli.values(*options)
        assert (info["has_hardened_mode"], info["hardened"]) == flags


def test_bad_input_keeps_its_exit_status(keys):
    assert "scalar" in cli.error("mul", "--hardened", "--curve", "B-233", "--scalar", "0")
    Path("signature").write_bytes(
        openssl.sign(CURVES["B-233"], Path("bob.pem").read_bytes(), b"message")
    )
    result = cli.run("verify", "--hardened", "bob.pub", "bob.pub", "signature")
    assert (result.returncode, result.stdout) == (1, "invalid\n")


@pytest.mark.parametrize(
    "command", ["info", "selftest", "sim-library", "keygen --curve B-233 -o k"]
)
def test_a_profile_without_the_mode_is_bad_usage(tmp_path, command):
    line = cli.error(*command.split(), "--hardened", "--profile", "fast233", cwd=tmp_path)
    assert line == f"zecc: {NO_MODE}"
    assert not list(tmp_path.iterdir())


def test_the_doctor_names_the_profiles_to_load():
    result = cli.run("doctor", "--hardened", "--profile", "fast233")
    assert result.returncode == 1
    assert "First failure: selftest. To fix it: load one of z7020, z7010." in result.stdout


def test_a_kernel_that_gives_no_randomness(keys, tmp_path):
    Path("none.c").write_text(
        "#include <errno.h>\nlong getrandom(void) { errno = ENOSYS; return -1; }\n"
    )
    subprocess.run(("cc", "-shared", "-fPIC", "none.c", "-o", "none.so"), check=True, timeout=60)
    env = os.environ | {"LD_PRELOAD": str(tmp_path / "none.so")}
    assert cli.output("ecdh", "alice.pem", "bob.pub", env=env).strip() == keys
    for command in (("ecdh", "alice.pem", "bob.pub"), ("sign", "alice.pem", "none.c", "-o", "out")):
        assert "random source" in cli.error(*command, "--hardened", status=3, env=env)
    assert not Path("out").exists()

    result = cli.run("selftest", "--hardened", env=env)
    assert result.returncode == 1
    assert result.stdout.count("FAILED: the random source") == len(CURVES)
