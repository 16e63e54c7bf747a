"""Builds the C tests and the C example under the sanitizers, and runs them."""

import re
import subprocess
from pathlib import Path

import pytest

from zecc import simulator
from zecc_hw import ROOT

SOURCE = Path(__file__).with_suffix(".c")
FLAGS = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def run(*command):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, timeout=300
    ).stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    build = tmp_path_factory.mktemp("libzecc")
    options = ("-DBUILD_SHARED_LIBS=OFF", "-DZECC_WERROR=ON", f"-DCMAKE_C_FLAGS={' '.join(FLAGS)}")
    run("cmake", "-S", ROOT, "-B", build, *options)
    run("cmake", "--build", build)
    includes = [
        f"-I{ROOT / name}" for name in ("drivers/core", "drivers/sim", "sw/libzecc/include")
    ]
    compiler = ("cc", "-std=c99", "-Wall", "-Wextra", "-Werror", *FLAGS, *includes)
    for name, source, profile in (
        ("on_wide", SOURCE, "fast233"),
        ("on_compact", SOURCE, "compact32"),
        ("on_prime", SOURCE, "z7010"),
        ("custom_curve", ROOT / "sw/examples/custom_curve.c", "z7010"),
        ("ecdh", ROOT / "sw/examples/ecdh.c", "fast233"),
    ):
        libraries = (build / "libzecc.a", "-lmbedcrypto", simulator.library_path(profile))
        run(*compiler, source, *libraries, "-o", build / name)
    return build


@pytest.mark.parametrize("name", re.findall(r"^static void test_(\w+)", SOURCE.read_text(), re.M))
def test_library(programs, name):
    engine = "prime" if "prime" in name else "compact" if "loading" in name else "wide"
    assert run(programs / f"on_{engine}", name) == "passed\n"


@pytest.mark.parametrize("name", ["ecdh", "custom_curve"])
def test_example(programs, name):
    assert "both sides agree" in run(programs / name)
