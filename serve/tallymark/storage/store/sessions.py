"""Storing and removing sessions."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec

from tallymark.storage.records.sessions import KIND_OF_STATUS, Check, Session, canonical_config
from tallymark.storage.store.alert_texts import erasing_from_alerts
from tallymark.storage.store.changes import mark
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.releases import forget_unnamed_releases, note_arrivals
from tallymark.storage.store.repeats import read_another_way
from tallymark.storage.store.reviews import apply_audits, apply_overrides
from tallymark.storage.store.runs import PROCEDURES, VERSIONS, Runs, update_runs
from tallymark.storage.store.writer import Row, Writer, packed, packed_json

_RULE = attrgetter("rule_id", "text", "index")
_OUTCOME = attrgetter("status", "required")
_TALLIED = ("out_of_order", "not_reached", "not_applicable", "violated", "unheeded")
# The database says how statuses are stored, so that ingest and the dbt project cannot disagree.
_STATUS_FORMAT = """
    select array_to_string(tallymark_raw.rule_statuses(), ' '), tallymark_raw.status_letters(),
        array_to_string(tallymark_raw.statuses_with_rows(), ' ')
"""

_SCOPE = "session_id, day, started_at, session_status, agent, release, channel, test, version_id, case_id, attributes"
_CHECK_SCOPE = f"{_SCOPE}, procedure_id, applicable, excluded_reason"
_SESSION_COLUMNS = f"{_SCOPE.replace('session_status', 'status')}, ended_at, config_hash, config_key, import_hash"
_CHECK_COLUMNS = (
    f"{_CHECK_SCOPE}, procedure_name, goal_reached, score, result, wording_keys, indexes, statuses, steps, never_rules,"
    " skipped, skipped_required, out_of_order, not_reached, not_applicable, violated, unheeded"
)
_FINDING_COLUMNS = f"{_CHECK_SCOPE}, wording_key, rule_id, status, required, failure_mode, reason, evidence"


def store_sessions(writer: Writer, sessions: Sequence[Session]) -> None:
    rows = _SessionRows(*writer.run(_STATUS_FORMAT))
    for session in sessions:
        rows.add(session)
    ids = [str(session.session_id) for session in sessions]
    outdated = list(read_another_way(writer, "sessions", sessions))
    earlier = writer.values("sessions", "session_id", "and import_hash = any(%(of)b)", of=outdated) if outdated else []
    with _removing(writer, ids + earlier, rows.runs) as starts:
        writer.insert("sessions", _SESSION_COLUMNS, rows.sessions, binary=True)
        writer.insert("checks", _CHECK_COLUMNS, rows.checks, binary=True)
        writer.insert("findings", _FINDING_COLUMNS, rows.findings, binary=True)
        writer.insert_missing("configs", "config_key, config", list(rows.configs.items()))
        wordings = [(key, *wording) for wording, key in rows.wordings.items()]
        writer.insert_missing("wordings", "wording_key, procedure_id, rule_id, text", wordings)
    writer.replaced += len(starts)
    note_arrivals(writer, (session.release for session in sessions if session.release))
    apply_overrides(writer, ids)
    apply_audits(writer, ids)
    mark(writer, "sessions", [*starts, *((row[0], row[2]) for row in rows.sessions)])


def delete_sessions(writer: Writer, session_ids: list[str]) -> int:
    """With their overrides and audits. Returns how many existed."""
    writer.written.append(("sessions", session_ids))
    writer.delete("overrides", "session_id", session_ids)
    writer.delete("audits", "session_id", session_ids)
    return withdraw_sessions(writer, session_ids)


def withdraw_sessions(writer: Writer, session_ids: list[str]) -> int:
    """Their overrides and audits stay."""
    with _removing(writer, session_ids, Runs()) as starts:
        mark(writer, "sessions", starts)
    return len(starts)


@contextmanager
def _removing(writer: Writer, session_ids: list[str], added: Runs) -> Iterator[list[tuple[str, datetime]]]:
    """Deletes them and gives their ids and starts. What only they had goes too, unless the block stores it again."""
    removed, starts, configs = Runs(), [], set()
    with erasing_from_alerts(writer, session_ids):
        columns = f"session_id, started_at, config_key, {VERSIONS.columns}"
        for session_id, start, config_key, *version in writer.delete("sessions", "session_id", session_ids, columns):
            removed.versions[tuple(version)].append((start, session_id))
            starts.append((session_id, start))
            configs.add(config_key)
        found = [session_id for session_id, _ in starts]
        columns = f"session_id, started_at, wording_keys, release, {PROCEDURES.columns}"
        for session_id, start, keys, release, *procedure in writer.delete("checks", "session_id", found, columns):
            removed.procedures[tuple(procedure)].append((start, session_id))
            removed.rule_sets[tuple(keys), release].append((start, session_id))
        writer.delete("findings", "session_id", found)
        yield starts
        writer.delete_unused("configs", "config_key", configs - {None}, used_in="sessions")
        update_runs(writer, added=added, removed=removed)
        if found:
            forget_unnamed_releases(writer)


class _SessionRows:
    """A batch of sessions as rows of the raw tables."""

    def __init__(self, status_format: tuple[str, ...]) -> None:
        self._status_format = status_format
        self.sessions: list[Row] = []
        self.checks: list[Row] = []
        self.findings: list[Row] = []
        self.configs: dict[int, str] = {}
        self.wordings: dict[tuple[str, str | None, str | None], int] = {}
        self.runs = Runs()
        self._rule_sets: dict[Any, tuple[tuple[int, ...], tuple[bytes, bytes]]] = {}

    def add(self, session: Session) -> None:
        agent, test, release = session.agent or None, session.test or None, str(session.release or "") or None
        config_hash, config_key = session.config_hash or None, None
        if config := canonical_config(bytes(session.config)):
            config_key = key_of(config)
            self.configs[config_key] = config
            config_hash = config_hash or _short_hash(config)
        version_id = _short_hash(agent, release, config_hash)
        moment = (session.started_at, str(session.session_id))
        scope = (
            moment[1], session.started_at.date(), session.started_at, session.status or "checked",
            agent, release, session.channel or None, test, version_id, str(session.case_id or "") or None,
            packed_json(session.attributes),
        )  # fmt: skip
        first_row = session.import_hashes[0] if session.import_hashes else None
        self.sessions.append((*scope, session.ended_at, config_hash, config_key, first_row))
        self.runs.versions[version_id, agent, release, config_hash, test].append(moment)
        for check in session.checks or ():
            self.runs.procedures[check.procedure_id, check.procedure_name or None].append(moment)
            self.runs.rule_sets[self._add_check(scope, check), release].append(moment)

    def _add_check(self, session_scope: Row, check: Check) -> tuple[int, ...]:
        """Returns its wording keys."""
        scope = (*session_scope, check.procedure_id, check.applicable is not False, check.excluded_reason or None)
        rules = check.rules or ()
        # Most checks repeat an earlier one's rules and statuses, so neither is gone through rule by rule again.
        rule_set = (check.procedure_id, tuple(map(_RULE, rules)))
        if (vectors := self._rule_sets.get(rule_set)) is None:
            vectors = self._rule_sets[rule_set] = self._vectors(*rule_set)
        keys, packed_vectors = vectors
        tallies, finding_positions = _tallied(tuple(map(_OUTCOME, rules)), *self._status_format)
        judged = (check.procedure_name or None, check.goal_reached, check.score, check.result)
        self.checks.append((*scope, *judged, *packed_vectors, *tallies))
        for position, is_required in finding_positions:
            rule = rules[position]
            evidence = msgspec.json.encode(rule.evidence).decode() if rule.evidence else None
            details = (is_required, rule.failure_mode or None, rule.reason, evidence)
            self.findings.append((*scope, keys[position], rule.rule_id, rule.status, *details))
        return keys

    def _vectors(self, procedure_id: str, rules: tuple[Any, ...]) -> tuple[tuple[int, ...], tuple[bytes, bytes]]:
        keys = []
        for rule_id, text, _ in rules:
            wording = (procedure_id, rule_id, text or None)
            if (key := self.wordings.get(wording)) is None:
                key = self.wordings[wording] = key_of(*wording)
            keys.append(key)
        return tuple(keys), (packed(keys, "int8"), _packed_indexes(tuple(index for _, _, index in rules)))


@lru_cache(maxsize=256)
def _short_hash(*parts: str | None) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]


@lru_cache(maxsize=1024)
def _packed_indexes(indexes: tuple[int, ...]) -> bytes:
    return packed(indexes, "int2")


@lru_cache(maxsize=1024)
def _tallied(
    outcomes: tuple[tuple[str, bool | None], ...], statuses: str, letters: str, statuses_with_rows: str
) -> tuple[Row, list[tuple[int, bool]]]:
    """The letters and their tallies; and where each result with a row of its own is, and if it is required."""
    letter_of, with_rows = dict(zip(statuses.split(), letters, strict=True)), statuses_with_rows.split()
    results = [(status, bool(required) and KIND_OF_STATUS[status] == "step") for status, required in outcomes]
    vector = "".join(letter_of[status].upper() if required else letter_of[status] for status, required in results)
    counts = Counter(name for status, _ in results for name in (status, KIND_OF_STATUS[status]))
    tallies = (counts["step"], counts["never"], counts["skipped"], results.count(("skipped", True)))
    rows = [(n, required) for n, (status, required) in enumerate(results) if status in with_rows]
    return (vector, *tallies, *(counts[status] for status in _TALLIED)), rows
