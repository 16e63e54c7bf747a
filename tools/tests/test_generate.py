import subprocess

from zecc_hw import rtl_files
from zecc_tools.generate import __main__ as generate


def test_a_stale_file_is_reported_then_rewritten(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(generate, "ROOT", tmp_path)
    monkeypatch.setattr(generate, "FILES", {"a.h": lambda: ["fresh"]})
    monkeypatch.setattr(generate, "PACKAGED", {})
    (tmp_path / "a.h").write_text("edited\n")
    assert generate.main(["--check"]) == 1
    assert "a.h is stale" in capsys.readouterr().err
    assert generate.main([]) == 0
    assert (tmp_path / "a.h").read_text() == "fresh\n"


def test_an_unknown_profile_stops_elaboration():
    command = ["verilator", "--lint-only", "--top-module", "zecc_top", '-GProfile="nope"']
    result = subprocess.run([*command, *rtl_files()], capture_output=True, text=True, timeout=120)
    assert result.returncode != 0
    assert "no_such_profile" in result.stderr
