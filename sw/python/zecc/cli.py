"""Elliptic-curve key agreement on the zecc core, or on its RTL under Verilator.

exit status: 0 success, 1 failed self-test, 2 bad input or usage, 3 device missing or faulty
"""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import zecc
from zecc import commands, simulator
from zecc._tables import DEFAULT_PROFILE, PROFILE_CURVES

BAD_INPUT, BAD_DEVICE, INTERRUPTED = 2, 3, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise zecc.InputError(f"{message}; see `{self.prog} --help`")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import, and seldom needed

        print(f"zecc {version('zecc')}")
        parser.exit()


def _common_options() -> _Parser:
    """They have no defaults here, so that they work before the subcommand as well as after."""
    common = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    profiles = ", ".join(PROFILE_CURVES)
    common.add_argument(
        "--profile",
        metavar="NAME",
        help=f"which core to simulate: {profiles} (default {DEFAULT_PROFILE})",
    )
    common.add_argument(
        "--device",
        metavar="auto|sim|PATH",
        help="which core to use (default auto: the simulator, except on a Zynq)",
    )
    common.add_argument("--json", action="store_true", help="print one JSON object")
    return common


def _parser() -> argparse.ArgumentParser:
    common = _common_options()
    parser = _Parser(
        prog="zecc",
        description=__doc__,
        parents=[common],
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, run: Callable[..., commands.Outcome] | None, text: str) -> Any:
        subparser = subparsers.add_parser(name, parents=[common], help=text, description=text)
        subparser.set_defaults(run=run)
        return subparser

    add("info", commands.info, "show the device, its engines and its curves")
    mul = add("mul", commands.mul, "multiply a point by a scalar")
    keygen = add("keygen", commands.keygen, "make a private key, as PKCS#8 with mode 0600")
    pubkey = add("pubkey", commands.pubkey, "compute the public key of a private key")
    ecdh = add("ecdh", commands.ecdh, "derive the shared secret, and print it in hex")
    add("selftest", commands.selftest, "check known answers on every curve that the core has")
    add("sim-library", None, "build the simulator, and print its path for a C program to link")

    for subparser in (mul, keygen):
        subparser.add_argument("--curve", required=True, help="P-256, X25519 or sect233r1, say")
    mul.add_argument("--scalar", required=True, metavar="HEX", help="from 1 to n-1")
    mul.add_argument("--point", metavar="HEX", help="SEC 1 encoded (default: the generator)")
    for subparser in (pubkey, ecdh):
        subparser.add_argument("key", metavar="KEY", help="a private key file, or - for stdin")
    ecdh.add_argument("peer", metavar="PEER", help="the other party's public key or certificate")
    keygen.add_argument("-o", "--output", required=True, metavar="KEY", help="or - for stdout")
    pubkey.add_argument("-o", "--output", default="-", metavar="PUB", help="default: stdout")
    pubkey.add_argument("--compressed", action="store_true", help="write a compressed point")
    for subparser in (keygen, pubkey):
        subparser.add_argument("--format", type=str.lower, choices=("pem", "der"), default="pem")
        subparser.add_argument("--force", action="store_true", help="overwrite an existing file")
    return parser


def _run(args: argparse.Namespace) -> commands.Outcome:
    if args.run is None:
        path = simulator.library_path(args.profile)
        return commands.Outcome(os.fsencode(path) + b"\n", {"path": str(path)})
    with zecc.open(args.device, profile=args.profile) as device:
        outcome: commands.Outcome = args.run(device, args)
        outcome.values["cycles"] = device.cycles
        return outcome


def _print(data: bytes) -> None:
    """Write unbuffered, so that a failure is reported here and not at exit."""
    try:
        while data:
            data = data[os.write(1, data) :]
    except OSError as error:
        raise zecc.InputError(f"cannot write to standard output: {error.strerror}") from None


def main(arguments: Sequence[str] | None = None) -> int:
    defaults = argparse.Namespace(profile=DEFAULT_PROFILE, device="auto", json=False)
    try:
        args = _parser().parse_args(arguments, defaults)
        outcome = _run(args)
        _print(json.dumps(outcome.values).encode() + b"\n" if args.json else outcome.text)
    except zecc.Error as error:
        print("zecc:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT if isinstance(error, zecc.InputError) else BAD_DEVICE
    except KeyboardInterrupt:
        return INTERRUPTED
    return outcome.status
