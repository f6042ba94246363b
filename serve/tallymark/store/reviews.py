"""Storing patterns, verdicts and overrides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tallymark.records.reviews import Override, Pattern, Verdict
from tallymark.store.changes import mark_all_time, mark_sessions
from tallymark.store.keys import key_of
from tallymark.store.sessions import apply_overrides
from tallymark.store.writer import Row, Writer


def store_patterns(writer: Writer, patterns: Sequence[Pattern]) -> None:
    rows = [
        (key_of(*pattern.key), *pattern.key, pattern.name or None, pattern.theme or None, sequence)
        for pattern, sequence in zip(patterns, writer.sequence(len(patterns)), strict=True)
    ]
    writer.replace("patterns", "rule_key, procedure_id, rule_id, name, theme, sequence", rows)
    mark_all_time(writer, "patterns")


def store_verdicts(writer: Writer, verdicts: Sequence[Verdict]) -> None:
    """A verdict only ever gives way to a later one of its procedure and failure mode, however rules are linked.

    So where the history of those already ends with just what is sent, leaving that out changes no verdict in force.
    """
    columns = "procedure_id, failure_mode, rule_id, verdict, note, reviewer"
    sent = [
        (each.procedure_id, each.failure_mode or None, each.rule_id, each.verdict, each.note, each.reviewer)
        for each in verdicts
    ]
    stored = writer.run(
        f"select {columns} from tallymark_raw.verdicts"
        " where workspace = %(workspace)s and procedure_id = any(%(ids)b) order by sequence",
        ids=list({row[0] for row in sent}),
    )
    histories = _histories(stored)
    repeated = {subject for subject, rows in _histories(sent).items() if histories[subject][-len(rows) :] == rows}
    if new := [row for row in sent if row[:2] not in repeated]:
        rows = [(*row, sequence) for row, sequence in zip(new, writer.sequence(len(new)), strict=True)]
        writer.insert("verdicts", f"{columns}, sequence", rows)
        mark_all_time(writer, "verdicts")


def _histories(verdicts: Iterable[Row]) -> dict[Row, list[Row]]:
    histories: dict[Row, list[Row]] = defaultdict(list)
    for row in verdicts:
        histories[row[:2]].append(row)
    return histories


def store_overrides(writer: Writer, overrides: Sequence[Override]) -> None:
    columns = "session_id, rule_key, procedure_id, rule_id, correct, note, reviewer"
    sent = [
        (
            str(each.session_id), key_of(each.procedure_id, each.rule_id),
            each.procedure_id, each.rule_id, each.correct, each.note, each.reviewer,
        )
        for each in overrides
    ]  # fmt: skip
    session_ids = list({row[0] for row in sent})
    stored = writer.delete("overrides", "session_id", session_ids, returning=columns)
    writer.insert("overrides", columns, {tuple(row[:2]): row for row in (*stored, *sent)}.values())
    mark_sessions(writer, apply_overrides(writer, session_ids))
