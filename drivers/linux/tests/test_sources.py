"""The module as it is shipped: its installed tree, its style, its binding and its overlays."""

import os
import re
import subprocess

import pytest

from zecc_hw import ROOT
from zecc_tools.cosim import debian, kernel, module
from zecc_tools.process import run

pytestmark = pytest.mark.system

DEVICE_TREE = ROOT / "drivers/linux/devicetree"
SUITES = os.environ.get("KERNEL_SUITES", f"{debian.STABLE} {debian.NEXT}").split()


def everything_said(*command, **options):
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(list(map(str, command)), timeout=300, **output, **options).stdout


@pytest.fixture
def installed(tmp_path):
    run("make", "-C", ROOT, "install-module", f"DESTDIR={tmp_path}")
    (tree,) = tmp_path.glob("usr/src/zecc-*")
    return tree


@pytest.mark.parametrize("suite", SUITES)
def test_builds_with_debians_headers(installed, suite):
    built = module.make(installed, (*module.debian_headers(suite), "W=1"))
    info = run("/sbin/modinfo", built)
    assert re.search(r"vermagic: +\S+armmp .*ARMv7", info)
    assert re.search(r"alias: +of:N\*T\*Czecc,ecc-core\n", info)


def test_dkms_names_its_folder(installed):
    script = '. ./dkms.conf; echo "$PACKAGE_NAME-$PACKAGE_VERSION ${BUILT_MODULE_NAME[0]}"'
    assert run("bash", "-c", script, cwd=installed) == f"{installed.name} zecc\n"
    assert 'GROUP="zecc"' in (installed.parents[2] / "etc/udev/rules.d/70-zecc.rules").read_text()


def test_sparse(installed):
    """It follows user pointers and I/O memory."""
    options = ("-C", kernel.kernel(), f"M={installed}", "C=2")
    objects = [f"{source.stem}.o" for source in module.SOURCES.glob("*.c")]
    assert everything_said(*kernel.MAKE, *options, *objects) == ""


def test_checkpatch():
    files = [*module.SOURCES.rglob("*.[ch]"), module.SOURCES / "Kbuild"]
    script = kernel.source() / "scripts/checkpatch.pl"
    said = everything_said(script, "--no-tree", "--strict", "--show-types", "--file", *files)
    assert said.count("has no obvious style problems") == len(files), said


def applied(folder, name):
    """Return Linux's tree for a Zynq with one of our overlays on it."""
    includes = kernel.source() / "arch/arm/boot/dts"
    (folder / "base.dts").write_text('/dts-v1/;\n/include/ "zynq-7000.dtsi"\n')
    run("dtc", "-q", "-@", "-i", includes, "-o", "base.dtb", "base.dts", cwd=folder)
    source = DEVICE_TREE / f"zecc-{name}.dtso"
    assert everything_said("dtc", "-@", "-I", "dts", "-o", folder / "zecc.dtbo", source) == ""
    run("fdtoverlay", "-i", "base.dtb", "-o", "whole.dtb", "zecc.dtbo", cwd=folder)
    return folder / "whole.dtb"


@pytest.mark.parametrize(("name", "node"), [("module", "crypto"), ("uio", "zecc")])
def test_overlay(tmp_path, name, node):
    tree = applied(tmp_path, name)
    parent = run("fdtget", tree, f"/axi/{node}@40000000", "interrupt-parent")
    assert parent == run("fdtget", tree, "/axi/interrupt-controller@f8f01000", "phandle")


def test_binding(tmp_path):
    binding = tmp_path / "bindings/crypto/zecc,ecc-core.yaml"
    binding.parent.mkdir(parents=True)
    # The kernel's rules want an address, which the project does not have.
    text = (DEVICE_TREE / binding.name).read_text()
    binding.write_text(text.replace("The zecc authors", "The zecc authors <zecc@example.org>"))
    bindings = binding.parents[1]
    assert everything_said("dt-doc-validate", "-u", bindings, binding) == ""

    tree = applied(tmp_path, "module")
    assert "crypto@" not in everything_said("dt-validate", "-s", bindings, tree)
    run("fdtput", "-d", tree, "/axi/crypto@40000000", "reg")
    assert "'reg' is a required property" in everything_said("dt-validate", "-s", bindings, tree)
