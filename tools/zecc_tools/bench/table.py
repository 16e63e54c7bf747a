"""A table that prints on a terminal or as Markdown, and how figures are written in one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    body: list[list[str]]
    text_columns: int = 2  # the rest hold figures

    def text(self) -> str:
        lines = [self.header, *self.body]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        aligned = (
            "  ".join(
                cell.ljust(width) if i < self.text_columns else cell.rjust(width)
                for i, (cell, width) in enumerate(zip(line, widths, strict=True))
            ).rstrip()
            for line in lines
        )
        return "\n".join([self.title, *aligned])

    def markdown(self) -> str:
        rule = ["---" if i < self.text_columns else "--:" for i in range(len(self.header))]
        lines = (f"| {' | '.join(line)} |" for line in (self.header, rule, *self.body))
        return "\n".join([f"*{self.title}*", "", *lines])


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 99.95 or value == 0 else f"{value:.1f}"


def times(ratio: float | None) -> str:
    """Rounded down, so that no speed-up is overstated."""
    if ratio is None:
        return ""
    scale = 1 if ratio >= 100 else 10
    return figure(int(ratio * scale) / scale) + "\N{MULTIPLICATION SIGN}"
