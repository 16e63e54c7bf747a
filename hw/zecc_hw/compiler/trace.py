"""Runs a formula on symbols, and records what it computes.

Additions and selections are not nodes. They only reshape a `Sum`, because the engine does both
on the way into an operand or in the accumulator, at no cost in cycles.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple

from zecc_hw.compiler import CompileError
from zecc_hw.compiler.isa import Condition, Gate
from zecc_hw.curves import Curve
from zecc_hw.formulas.machine import Coordinate, Input, Predicate, Selector, Stage, State
from zecc_hw.formulas.parameters import constant

VARIABLES = tuple(field.name for field in fields(State))


@dataclass(frozen=True)
class Variable:
    """A variable's value when the stage begins."""

    name: str


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True)
class Parameter:
    """A constant that the driver loads."""

    name: str


@dataclass(frozen=True, eq=False)
class Load:
    operand: Input


@dataclass(frozen=True, eq=False)
class Product:
    a: "Sum"
    b: "Sum"


@dataclass(frozen=True, eq=False)
class Power:
    """value^(2^times)."""

    value: "Sum"
    times: int


@dataclass(frozen=True, eq=False)
class HalfTrace:
    value: "Sum"


@dataclass(frozen=True, eq=False)
class Check:
    """A predicate that must hold or, with no error named, one that sets the flag."""

    value: "Sum"
    predicate: Predicate
    error: str | None


@dataclass(frozen=True, eq=False)
class Store:
    coordinate: Coordinate
    value: "Sum"


Node = Variable | Constant | Parameter | Load | Product | Power | HalfTrace
Event = Load | Power | HalfTrace | Check | Store


class Term(NamedTuple):
    """A node that counts always, or only for one value of a condition."""

    node: Node
    condition: Condition | None = None
    gate: Gate = Gate.ALWAYS


Terms = tuple[Term, ...]

# Both engines add this many sources on the way into an operation.
PORTS = 2


def one_condition(terms: Terms) -> bool:
    return len({term.condition for term in terms} - {None}) <= 1


def fits_ports(terms: Terms) -> bool:
    return len(terms) <= PORTS and one_condition(terms)


class Target(NamedTuple):
    curve: Curve | None  # none if the driver loads it
    montgomery: bool = False  # the engine holds each element times t^m
    slow_products: bool = False  # so a factor of one is worth leaving out


@dataclass(frozen=True, eq=False)
class Sum:
    """A symbolic field element. Its terms keep the order in which the formula added them."""

    tracer: "Tracer"
    terms: Terms

    def __add__(self, other: "Sum") -> "Sum":
        constant = 0
        terms: list[Term] = []
        for term in self.terms + other.terms:
            if isinstance(term.node, Constant) and term.condition is None:
                constant ^= term.node.value
            elif term in terms:
                terms.remove(term)
            else:
                terms.append(term)
        return Sum(self.tracer, (*terms, *self.tracer.literal(constant).terms))

    def __mul__(self, other: "Sum") -> "Sum":
        if self.tracer.target.slow_products:
            for a, b in ((self, other), (other, self)):
                if a.terms == self.tracer.constant(1).terms:
                    return b
        return self.tracer.element(Product(self, other) if self.terms and other.terms else None)

    def square(self, times: int = 1) -> "Sum":
        return self.tracer.record(Power(self, times))

    def half_trace(self) -> "Sum":
        return self.tracer.record(HalfTrace(self))


class Tracer:
    """The machine that a formula sees while it is compiled."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.events: list[Event] = []
        self.conditions: set[Condition] = set()

    def element(self, node: Node | None) -> Sum:
        return Sum(self, (Term(node),) if node else ())

    def record(self, node: Load | Power | HalfTrace) -> Sum:
        self.events.append(node)
        return self.element(node)

    def literal(self, value: int) -> Sum:
        """A constant as the engine holds it."""
        return self.element(Constant(value) if value else None)

    def _scaled(self, value: int) -> int:
        curve, montgomery, _ = self.target
        return curve.field.reduce(value << curve.field.degree) if curve and montgomery else value

    def _unscaled(self, value: Sum) -> Sum:
        """The same element with its true bits."""
        return value * self.literal(1) if self.target.montgomery else value

    def constant(self, value: int) -> Sum:
        return self.literal(self._scaled(value))

    def parameter(self, name: str) -> Sum:
        curve = self.target.curve
        return self.constant(constant(name, curve)) if curve else self.element(Parameter(name))

    def load(self, operand: Input) -> Sum:
        value = self.record(Load(operand))
        return value * self.constant(self._scaled(1)) if self.target.montgomery else value

    def store(self, coordinate: Coordinate, value: Sum) -> None:
        self.events.append(Store(coordinate, self._unscaled(value)))

    def require(self, value: Sum, predicate: Predicate, error: str | None) -> None:
        if predicate in (Predicate.TRACE_ZERO, Predicate.ODD):
            value = self._unscaled(value)
        self.events.append(Check(value, predicate, error))

    def when(self, value: Sum, predicate: Predicate) -> Selector[Sum]:
        self.require(value, predicate, None)
        return self._selector(Condition.FLAG)

    def when_key_bit_changes(self) -> Selector[Sum]:
        return self._selector(Condition.KEY)

    def _selector(self, condition: Condition) -> Selector[Sum]:
        if condition in self.conditions:
            raise CompileError(f"a stage can set the {condition.name} condition only once")
        self.conditions.add(condition)

        def gated(value: Sum, gate: Gate) -> Sum:
            if any(term.condition is not None for term in value.terms):
                value = value.square(0)  # gates do not nest, so give this value a register
            return Sum(self, tuple(Term(term.node, condition, gate) for term in value.terms))

        return lambda if_true, if_false: (
            gated(if_true, Gate.IF_SET) + gated(if_false, Gate.IF_CLEAR)
        )


@dataclass(frozen=True)
class Trace:
    events: list[Event]  # in the formula's order
    outputs: Mapping[str, Sum]  # the variables that it changes
    takes_key_bit: bool


def trace(target: Target, stage: Stage) -> Trace:
    tracer = Tracer(target)
    before = State(*(tracer.element(Variable(name)) for name in VARIABLES))
    after = stage.formula(tracer, before)
    outputs = {
        n: getattr(after, n) for n in VARIABLES if getattr(after, n) is not getattr(before, n)
    }
    return Trace(tracer.events, outputs, Condition.KEY in tracer.conditions)
