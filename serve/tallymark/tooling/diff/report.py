"""What `tallymark diff` prints."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

from tallymark.text_tables import Table, render
from tallymark.tooling.diff.changes import Change


def report(
    found: Mapping[str, Mapping[str, list[Change]]],
    inputs: Sequence[Table],
    window: Mapping[str, Any],
    limit: int,
    *,
    markdown: bool,
) -> str:
    """`found` is by workspace, then by answer. `limit` is the rows shown of each answer, or 0 for all."""
    tables, count = list(inputs), 0
    for workspace, answers in found.items():
        for answer, changes in filter(itemgetter(1), answers.items()):
            count += len(changes)
            shown = changes[: limit or None]
            part = f" (the first {len(shown):,} of {len(changes):,})" if len(shown) < len(changes) else ""
            tables.append(Table(f"Workspace {workspace}: {answer}{part}", ("Value", "Live", "Edited"), shown))
    summary = {0: "no value changes", 1: "1 value changes"}.get(count, f"{count:,} values change")
    if inputs:
        edited = "1 input is edited" if len(inputs) == 1 else f"{len(inputs):,} inputs are edited"
        summary = f"{edited}, and {summary} with the records as they are" if count else edited
    if refused := {answer for answers in found.values() for answer, changes in answers.items() if not changes}:
        summary += f" (not compared, as both builds refuse the defaults: {', '.join(sorted(refused))})"
    end = window["end"] or f"{window['now']:%Y-%m-%d %H:%M} UTC"
    period = f"{window['start'] or window['window']} to {end}"
    return render(f"Tallymark diff: {summary}, {period}", tables, markdown=markdown)
