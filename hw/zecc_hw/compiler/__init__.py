"""The formula compiler: trace a formula, hand it to an engine's back end, link the results."""

from collections.abc import Iterator
from contextlib import contextmanager

from zecc_hw.formulas.machine import Stage


class CompileError(Exception):
    """A formula does not fit the engine."""


@contextmanager
def naming_the_stage(stage: Stage, curve: str) -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        raise CompileError(f"{stage.formula.__name__} on {curve}: {error}") from None
