"""Puts a whole run into the docs: the tables of benchmarks.md, the plots, and the data."""

import re

from zecc_hw import ROOT
from zecc_hw.curves import CURVES
from zecc_tools.bench import PEERS, BenchError, Json, files, plots, tables
from zecc_tools.bench.selection import SECTIONS

PAGE = ROOT / "docs/benchmarks.md"
RECORDED = ROOT / "docs/benchmarks/results.json"

_BLOCK = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def text(results: Json) -> str:
    """Return the page, with each table between its two marks as these results have it."""
    return _BLOCK.sub(
        lambda found: f"{found[1]}{tables.ALL[found[2]](results).markdown()}\n{found[3]}",
        PAGE.read_text(encoding="utf-8"),
    )


def rewrite(results: Json) -> None:
    missing = [name for name in SECTIONS if not results.get(name)]
    missing += [name for name in PEERS if name not in results["software"]]
    missing += sorted(CURVES.keys() - {row["curve"] for row in results["rows"]})
    if missing:
        raise BenchError(
            f"the docs take a whole run, and these results lack {', '.join(missing[:4])}; "
            "run make bench MIRACL=folder"
        )
    page = text(results)
    plots.write(results, RECORDED.parent)
    files.save(RECORDED, results)
    files.replace(PAGE, page.encode())
