"""libzecc as `make install` leaves it, moved elsewhere, and inside another CMake project."""

import re
from importlib.metadata import version

from zecc import simulator
from zecc_hw import ROOT
from zecc_tools.process import run

EXAMPLES = {"ecdh": "both sides agree", "sign": "the signature is valid"}
SONAME = "libzecc.so." + re.match(r"0\.\d+|\d+", version("zecc"))[0]
PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(user C)
{get_zecc}
add_library(own own.c)
foreach(name {names})
  add_executable(${{name}} {root}/sw/examples/${{name}}.c)
  target_link_libraries(${{name}} zecc::zecc {simulator})
endforeach()
"""


def needed(file):
    return re.findall(r"NEEDED\s+(\S+)", run("objdump", "-p", file))


def check_examples(folder, *, shared, libraries=""):
    environment = {
        "LD_LIBRARY_PATH": str(libraries),
        "ZECC_DEVICE": f"sim:{simulator.library_path('fast233')}",
    }
    for name, verdict in EXAMPLES.items():
        assert verdict in run(folder / name, env=environment)
        assert (SONAME in needed(folder / name)) == shared


def build_project(folder, get_zecc, *settings):
    names, library = " ".join(EXAMPLES), simulator.library_path("fast233")
    text = PROJECT.format(get_zecc=get_zecc, names=names, root=ROOT, simulator=library)
    folder.mkdir()
    (folder / "CMakeLists.txt").write_text(text)
    (folder / "own.c").write_text("int own;\n")
    run("cmake", "-S", folder, "-B", folder / "build", *settings)
    run("cmake", "--build", folder / "build")
    return folder / "build"


def check_layout(prefix):
    library = prefix / "lib/libzecc.so"
    assert library.resolve().name == f"libzecc.so.{version('zecc')}"
    assert re.search(rf"SONAME\s+{SONAME}\n", run("objdump", "-p", prefix / "lib" / SONAME))
    for file in (prefix / "lib").glob("*/**/*.*"):
        assert str(ROOT) not in file.read_text(), file


def check_exports(prefix, folder):
    """The compiler says what the headers declare."""
    headers = [h for h in (prefix / "include/zecc").iterdir() if h.name != "zecc_sim.h"]
    for header in headers:
        run("g++", "-fsyntax-only", "-Wall", "-Werror", "-xc++", header)
    (folder / "all.c").write_text("".join(f'#include "{header}"\n' for header in headers))
    run("gcc", "-std=c99", "-fsyntax-only", "-aux-info", "all.txt", "all.c", cwd=folder)
    declared = set(re.findall(r"extern .*?\b(zecc_\w+) \(", (folder / "all.txt").read_text()))
    exported = run("nm", "-D", "--defined-only", "-j", prefix / "lib/libzecc.so").split()
    assert set(exported) == declared >= {"zecc_ecdh", "zecc_linux_open"}


def check_pkg_config(prefix, folder):
    environment = {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    assert run("pkg-config", "--modversion", "zecc", env=environment).strip() == version("zecc")
    for options in ((), ("--static",)):
        flags = run("pkg-config", "--cflags", "--libs", *options, "zecc", env=environment).split()
        if options:
            flags[flags.index("-lzecc")] = "-l:libzecc.a"
        for name in EXAMPLES:
            source = ROOT / f"sw/examples/{name}.c"
            run("cc", source, *flags, simulator.library_path("fast233"), "-o", folder / name)
        check_examples(folder, shared=not options, libraries=prefix / "lib")


def test_an_installed_tree_works_after_it_is_moved(tmp_path):
    stage, prefix = tmp_path / "a stage", tmp_path / "moved"
    settings = (f"INSTALL_BUILD={tmp_path}/build", "PREFIX=/opt/zecc", f"DESTDIR={stage}")
    quickly = "CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=Debug"
    run("make", "install", "STATIC=1", quickly, *settings, cwd=ROOT)
    (stage / "opt/zecc").rename(prefix)

    check_layout(prefix)
    check_exports(prefix, tmp_path)
    check_pkg_config(prefix, tmp_path)
    find = "find_package(zecc 0.1 REQUIRED)"  # as the first release's manual has it
    for static in (False, True):
        options = (f"-DCMAKE_PREFIX_PATH={prefix}", f"-Dzecc_STATIC={static}")
        built = build_project(tmp_path / f"static-{static}", find, *options)
        check_examples(built, shared=not static)

    prefix.rename(stage / "opt/zecc")
    run("make", "uninstall", *settings, cwd=ROOT)
    assert [path for path in stage.rglob("*") if not path.is_dir()] == []


def test_a_project_adds_the_checkout_and_keeps_its_own_settings(tmp_path):
    add = f"add_subdirectory({ROOT} zecc)\ninclude_directories({ROOT}/drivers/sim)"
    built = build_project(tmp_path / "user", add)
    check_examples(built, shared=True)
    assert (built / "libown.a").exists()
    run("cmake", "--install", built, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()
