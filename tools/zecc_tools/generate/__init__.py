"""Writes the files that follow from the register map, the tables and the formulas."""

from collections.abc import Iterable, Sequence


def notice(source: str) -> str:
    return f"Generated from {source} by `make generate`. Do not edit."


def camel(*names: str) -> str:
    return "".join(part.capitalize() for name in names for part in name.split("_"))


def literal(width: int, value: int) -> str:
    """A Verilog number."""
    return f"{width}'h{value:0{-(-width // 4)}x}"


def packed(width: int, values: Sequence[int]) -> str:
    """One Verilog number that holds all the values, the first one lowest."""
    return literal(width * len(values), sum(value << width * i for i, value in enumerate(values)))


def indent(lines: Iterable[str], levels: int = 1) -> list[str]:
    return ["  " * levels + line if line else line for line in lines]


def comma_separated(items: list[str]) -> list[str]:
    return [item + "," for item in items[:-1]] + items[-1:]
