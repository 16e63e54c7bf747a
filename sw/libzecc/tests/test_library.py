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
    libraries = (build / "libzecc.a", simulator.library_path("fast233"))
    for source in (SOURCE, ROOT / "sw/examples/ecdh.c"):
        compiler = ("cc", "-std=c99", "-Wall", "-Wextra", "-Werror", *FLAGS, *includes)
        run(*compiler, source, *libraries, "-o", build / source.stem)
    return build


@pytest.mark.parametrize("name", re.findall(r"^static void test_(\w+)", SOURCE.read_text(), re.M))
def test_library(programs, name):
    assert run(programs / "test_library", name) == "passed\n"


def test_example(programs):
    assert "both sides agree" in run(programs / "ecdh")
