"""Area against time, ours beside the papers'."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from zecc_hw.report.figures import PUBLISHED, Measured

OURS, THEIRS = "#0b5cad", "#8a8a8a"


def plot(results: list[Measured], path: Path) -> None:
    figure = Figure(figsize=(9, 5.5), layout="constrained")
    axes = figure.subplots()
    labels: dict[tuple[int, int], list[str]] = {}
    for result in results:
        name, row = result.profile.name, result.rows[0]
        axes.plot(row.microseconds, row.lut, "o", color=OURS, label="zecc (estimated)")
        suffix = "" if row.curve == "B-233" else f" ({row.curve})"
        labels.setdefault((row.cycles, round(row.lut, -2)), []).append(name + suffix)
        for paper, theirs, _ in PUBLISHED.get(name, [])[:1]:
            points = (row.microseconds, theirs.microseconds), (row.lut, theirs.lut)
            axes.plot(*points, ":", color=THEIRS, linewidth=1, zorder=0)
            at = (theirs.microseconds, theirs.lut)
            axes.plot(*at, "s", color=THEIRS, fillstyle="none", label="as published")
            axes.annotate(paper, at, (6, 4), textcoords="offset points", color=THEIRS, fontsize=8)
    for result in results:
        row = result.rows[0]
        if names := labels.pop((row.cycles, round(row.lut, -2)), None):
            left = row.microseconds > 100
            axes.annotate(
                ", ".join(names),
                (row.microseconds, row.lut),
                (-6, -9) if left else (6, -11 if result.profile.name == "fast233" else 2),
                textcoords="offset points",
                horizontalalignment="right" if left else "left",
                color=OURS,
                fontsize=9,
            )

    axes.set(xscale="log", yscale="log", xlabel="time for one kP, µs", ylabel="LUT")
    axes.set_title("Area against time on B-233: lower left is better")
    axes.margins(0.12)
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.25)
    handles, names = axes.get_legend_handles_labels()
    legend = dict(zip(names, handles, strict=True))
    axes.legend(legend.values(), legend.keys(), loc="lower left")
    with matplotlib.rc_context({"svg.hashsalt": "zecc", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
