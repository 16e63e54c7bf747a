"""The campaign's tables, and the promises that it checks."""

from collections import Counter
from collections.abc import Iterable, Sequence

from zecc_tools.security import table
from zecc_tools.security.faults.campaign import ANYWHERE, Record
from zecc_tools.security.faults.trial import Outcome


def _outcomes(heading: str, grouped: Iterable[tuple[str, Outcome]]) -> str:
    counts: dict[str, Counter[Outcome]] = {}
    for group, outcome in grouped:
        counts.setdefault(group, Counter())[outcome] += 1
    rows = ([name, n.total(), *(n[each] for each in Outcome)] for name, n in counts.items())
    return table((heading, "Flips", *(each.value.capitalize() for each in Outcome)), rows)


def summary(records: Sequence[Record]) -> str:
    """Hidden flips are those that gave no error, and were not seen to vanish during the call."""
    uniform = [(r.trial.scenario, r.result.outcome) for r in records if r.aim is ANYWHERE]
    next_calls = (
        ("an error" if result.outcome.is_error else "a hidden flip", result.later[0])
        for _, _, result in records
        if result.later
    )
    tables = (
        _outcomes("Aim", ((r.aim.name, r.result.outcome) for r in records)),
        _outcomes(f"Engine ({ANYWHERE.name})", ((s.engine, outcome) for s, outcome in uniform)),
        _outcomes(f"Call ({ANYWHERE.name})", ((s.operation, outcome) for s, outcome in uniform)),
        _outcomes("The next call, after", next_calls),
    )
    return "\n".join(tables)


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
