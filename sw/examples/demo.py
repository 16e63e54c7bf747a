"""ECDH or EdDSA on the RTL, from key files that OpenSSL made, checked against OpenSSL."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import zecc


def openssl(*arguments: str | Path) -> bytes:
    command = ["openssl", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=60).stdout


def key_options(curve: zecc.Curve) -> tuple[str, ...]:
    if curve.has_string_keys:
        return "-algorithm", curve.name
    name = curve.name if curve.name.startswith("P-") else curve.secg_name
    return "-algorithm", "EC", "-pkeyopt", f"ec_paramgen_curve:{name}"


def agree(device: zecc.Device, alice: Path, bob: Path) -> tuple[bytes, bytes]:
    """Return our secret and OpenSSL's."""
    public = bob.with_suffix(".pub")
    openssl("pkey", "-in", bob, "-pubout", "-out", public)
    key = device.load_private_key(alice.read_bytes())
    device.cycles = 0  # loading has checked the key against its public half
    secret = key.exchange(device.load_public_key(public.read_bytes()))
    return secret, openssl("pkeyutl", "-derive", "-inkey", alice, "-peerkey", public)


def sign(device: zecc.Device, alice: Path, message: Path) -> tuple[bytes, bytes]:
    """Return our signature and OpenSSL's. EdDSA is deterministic, so they must be equal."""
    signature = device.load_private_key(alice.read_bytes()).sign(message.read_bytes())
    return signature, openssl("pkeyutl", "-sign", "-rawin", "-inkey", alice, "-in", message)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", help="which core to simulate")
    parser.add_argument("--curve", help="default: B-233, if the core has it")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, zecc.open(profile=args.profile) as device:
        names = [curve.name for curve in device.curves]
        curve = device.curve(args.curve or ("B-233" if "B-233" in names else names[0]))
        alice, bob = Path(folder, "alice"), Path(folder, "bob")
        for path in (alice, bob):
            openssl("genpkey", *key_options(curve), "-out", path)
        signs = curve.form == "edwards"
        ours, expected = (sign if signs else agree)(device, alice, bob)

    job, results = ("EdDSA", "signatures") if signs else ("ECDH", "secrets")
    time = device.cycles / device.clock_mhz
    print(f"{curve} {job} from OpenSSL key files, on the RTL of profile {device.profile}")
    print(f"  zecc     {ours.hex()}")
    print(f"  OpenSSL  {expected.hex()}")
    print(f"  the {results} {'match' if ours == expected else 'DIFFER'}")
    print(f"  {device.cycles} cycles: an estimated {time:.1f} us at {device.clock_mhz:.2f} MHz")
    return int(ours != expected)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except zecc.Error as error:
        sys.exit(f"demo: {error}")
