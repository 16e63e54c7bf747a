"""B-233 ECDH on the RTL, from key files that OpenSSL made, checked against OpenSSL."""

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
    if curve.form == "montgomery":
        return "-algorithm", curve.name
    name = curve.name if curve.name.startswith("P-") else curve.secg_name
    return "-algorithm", "EC", "-pkeyopt", f"ec_paramgen_curve:{name}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", help="which core to simulate")
    parser.add_argument("--curve", help="default: B-233, if the core has it")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, zecc.open(profile=args.profile) as device:
        names = [curve.name for curve in device.curves]
        curve = device.curve(args.curve or ("B-233" if "B-233" in names else names[0]))
        alice, bob, bob_public = (Path(folder, name) for name in ("alice", "bob", "bob.pub"))
        for path in (alice, bob):
            openssl("genpkey", *key_options(curve), "-out", path)
        openssl("pkey", "-in", bob, "-pubout", "-out", bob_public)
        expected = openssl("pkeyutl", "-derive", "-inkey", alice, "-peerkey", bob_public)

        key = device.load_private_key(alice.read_bytes())
        secret = key.exchange(device.load_public_key(bob_public.read_bytes()))

    time = device.cycles / device.clock_mhz
    print(f"{curve} ECDH from OpenSSL key files, on the RTL of profile {device.profile}")
    print(f"  zecc     {secret.hex()}")
    print(f"  OpenSSL  {expected.hex()}")
    print(f"  the secrets {'match' if secret == expected else 'DIFFER'}")
    print(f"  {device.cycles} cycles: an estimated {time:.1f} us at {device.clock_mhz:.2f} MHz")
    return int(secret != expected)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except zecc.Error as error:
        sys.exit(f"demo: {error}")
