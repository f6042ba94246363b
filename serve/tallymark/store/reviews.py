"""Storing patterns, verdicts and overrides."""

from collections.abc import Sequence

from tallymark.records.reviews import Override, Pattern, Verdict
from tallymark.store.sessions import date_overrides
from tallymark.store.writer import Writer, key_of


def store_patterns(writer: Writer, patterns: Sequence[Pattern]) -> None:
    rows = [
        (key_of(*pattern.key), *pattern.key, pattern.name or None, pattern.theme or None, sequence)
        for pattern, sequence in zip(patterns, writer.sequence(len(patterns)), strict=True)
    ]
    writer.replace("patterns", "rule_key, procedure_id, rule_id, name, theme, sequence", rows)
    writer.mark_workspace("patterns")


def store_verdicts(writer: Writer, verdicts: Sequence[Verdict]) -> None:
    rows = [
        (sequence, each.procedure_id, each.rule_id, each.failure_mode or None, each.verdict, each.note, each.reviewer)
        for each, sequence in zip(verdicts, writer.sequence(len(verdicts)), strict=True)
    ]
    writer.insert("verdicts", "sequence, procedure_id, rule_id, failure_mode, verdict, note, reviewer", rows)
    writer.mark_workspace("verdicts")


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
    writer.mark_days("sessions", date_overrides(writer, session_ids))
