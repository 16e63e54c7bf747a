"""The campaign's tables, and the promises that it checks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from zecc_tools.security.faults.campaign import ANYWHERE, Record
from zecc_tools.security.faults.harness import Outcome


def _mode(record: Record) -> str:
    return "hardened" if record.trial.scenario.hardened else "plain"


def _table(
    heading: str, records: Sequence[Record], group: Callable[[Record], str]
) -> Iterator[str]:
    counts: dict[tuple[str, str], Counter[Outcome]] = {}
    for record in records:
        counts.setdefault((_mode(record), group(record)), Counter())[record.result.outcome] += 1
    names = " | ".join(outcome.value.capitalize() for outcome in Outcome)
    yield f"| Mode | {heading} | Flips | {names} |"
    yield "|---|---|" + "---:|" * (1 + len(Outcome))
    for (mode, name), count in counts.items():
        cells = " | ".join(f"{n:,}" for n in (count.total(), *(count[each] for each in Outcome)))
        yield f"| {mode} | {name} | {cells} |"


def _later_calls(records: Sequence[Record]) -> Iterator[str]:
    yield "| Mode | Errors | Next call right | Hidden flips | Next call: error | Next call: wrong |"
    yield "|---|" + "---:|" * 5
    for mode in dict.fromkeys(map(_mode, records)):
        followed = [r.result for r in records if _mode(r) == mode and r.result.later]
        after_error = [r.later[0] for r in followed if r.outcome.is_error]
        after_hidden = [r.later[0] for r in followed if not r.outcome.is_error]
        numbers = (
            *(len(after_error), after_error.count(Outcome.NO_EFFECT), len(after_hidden)),
            *(sum(each.is_error for each in after_hidden), after_hidden.count(Outcome.WRONG)),
        )
        yield f"| {mode} | {' | '.join(f'{n:,}' for n in numbers)} |"


def summary(records: Sequence[Record]) -> str:
    """Hidden flips are those that gave no error, and were not seen to vanish during the call."""
    uniform = [record for record in records if record.aim is ANYWHERE]
    tables = (
        _table("Aim", records, lambda record: record.aim.name),
        _table(f"Engine ({ANYWHERE.name})", uniform, lambda record: record.trial.scenario.engine),
        _table(f"Call ({ANYWHERE.name})", uniform, lambda record: record.trial.scenario.operation),
        _later_calls(records),
    )
    return "\n\n".join("\n".join(table) for table in tables)


def breaches(records: Sequence[Record]) -> list[str]:
    """Only hardened mode promises no wrong result. Both promise the rest."""
    found = []
    for record in records:
        result = record.result
        if result.released_wrong and record.trial.scenario.hardened:
            found.append(f"a wrong result in {record}")
        if result.failed_to_recover:
            found.append(f"no recovery in {record}")
        if result.left_output:
            found.append(f"output left after an error in {record}")
    return found
