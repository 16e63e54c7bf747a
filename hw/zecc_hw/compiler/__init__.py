"""The formula compiler: trace, lower, schedule, assemble, link."""


class CompileError(Exception):
    """A formula does not fit the engine."""
