"""Storing and removing sessions."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec

from tallymark.storage.records.fields import as_json
from tallymark.storage.records.sessions import Check, Session, canonical_config
from tallymark.storage.store.alert_texts import erase_what_is_gone, quoted_in_alerts
from tallymark.storage.store.changes import mark_sessions
from tallymark.storage.store.copying import packed, packed_json
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.release_dates import forget_unnamed_releases, note_arrivals
from tallymark.storage.store.reviews import apply_audits, apply_overrides
from tallymark.storage.store.runs import VERSIONS, Runs, update_runs
from tallymark.storage.store.statuses import StatusFormat, status_format
from tallymark.storage.store.writer import Row, Writer

_RULE = attrgetter("rule_id", "text", "index")
_OUTCOME = attrgetter("status", "required")

_SCOPE = "session_id, day, started_at, session_status, agent, release, channel, test, version_id, case_id, attributes"
_CHECK_SCOPE = f"{_SCOPE}, procedure_id, applicable, excluded_reason"
_SESSION_COLUMNS = f"{_SCOPE.replace('session_status', 'status')}, ended_at, config_hash, config_key"
_CHECK_COLUMNS = (
    f"{_CHECK_SCOPE}, procedure_name, goal_reached, score, result, wording_keys, indexes, statuses, steps, never_rules,"
    " skipped, skipped_required, out_of_order, not_reached, not_applicable, violated, unheeded"
)
_FINDING_COLUMNS = f"{_CHECK_SCOPE}, wording_key, rule_id, status, required, failure_mode, reason, evidence"


def store_sessions(writer: Writer, sessions: Sequence[Session]) -> None:
    rows = _SessionRows(status_format(writer.connection))
    for session in sessions:
        rows.add(session)
    ids = [str(session.session_id) for session in sessions]
    quoted = quoted_in_alerts(writer, ids)
    removed, starts, configs = _remove(writer, ids)
    writer.replaced += len(starts)
    writer.insert("sessions", _SESSION_COLUMNS, rows.sessions, binary=True)
    writer.insert("checks", _CHECK_COLUMNS, rows.checks, binary=True)
    writer.insert("findings", _FINDING_COLUMNS, rows.findings, binary=True)
    writer.insert_missing("configs", "config_key, config", list(rows.configs.items()))
    writer.delete_unused("configs", "config_key", configs - rows.configs.keys(), used_in="sessions")
    wordings = [(key, *wording) for wording, key in rows.wordings.items()]
    writer.insert_missing("wordings", "wording_key, procedure_id, rule_id, text", wordings)
    update_runs(writer, added=rows.runs, removed=removed)
    if starts:
        forget_unnamed_releases(writer)
    note_arrivals(writer, (session.release for session in sessions if session.release))
    erase_what_is_gone(writer, quoted)
    apply_overrides(writer, ids)
    apply_audits(writer, ids)
    mark_sessions(writer, [*starts, *((row[0], row[2]) for row in rows.sessions)])


def delete_sessions(writer: Writer, session_ids: list[str]) -> int:
    """With their overrides and audits. Returns how many existed."""
    writer.written.append(("sessions", session_ids))
    writer.delete("overrides", "session_id", session_ids)
    writer.delete("audits", "session_id", session_ids)
    return withdraw_sessions(writer, session_ids)


def withdraw_sessions(writer: Writer, session_ids: list[str]) -> int:
    """With their checks, and the configs and wordings that only they had. Their overrides and audits stay."""
    quoted = quoted_in_alerts(writer, session_ids)
    removed, starts, configs = _remove(writer, session_ids)
    writer.delete_unused("configs", "config_key", configs, used_in="sessions")
    update_runs(writer, added=Runs(), removed=removed)
    forget_unnamed_releases(writer)
    erase_what_is_gone(writer, quoted)
    mark_sessions(writer, starts)
    return len(starts)


def _remove(writer: Writer, session_ids: list[str]) -> tuple[Runs, list[tuple[str, datetime]], set[int]]:
    """Returns what they ran, their ids and starts, and their configs' keys."""
    runs = Runs()
    columns = f"session_id, started_at, config_key, {VERSIONS.columns}"
    sessions = writer.delete("sessions", "session_id", session_ids, columns)
    if found := [row[0] for row in sessions]:
        for session_id, started_at, _, *version in sessions:
            runs.add_session((started_at, session_id), tuple(version))
        check_columns = "session_id, started_at, procedure_id, procedure_name, wording_keys, release"
        for session_id, started_at, *check in writer.delete("checks", "session_id", found, check_columns):
            runs.add_check((started_at, session_id), *check)
        writer.delete("findings", "session_id", found)
    return runs, [(row[0], row[1]) for row in sessions], {row[2] for row in sessions} - {None}


class _SessionRows:
    """A batch of sessions as rows of the raw tables."""

    def __init__(self, statuses: StatusFormat) -> None:
        self._statuses = statuses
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
            packed_json(as_json(session.attributes)),
        )  # fmt: skip
        self.sessions.append((*scope, session.ended_at, config_hash, config_key))
        self.runs.add_session(moment, (version_id, agent, release, config_hash, test))
        for check in session.checks or ():
            wording_keys = self._add_check(scope, check)
            self.runs.add_check(moment, check.procedure_id, check.procedure_name or None, wording_keys, release)

    def _add_check(self, session_scope: Row, check: Check) -> tuple[int, ...]:
        scope = (*session_scope, check.procedure_id, check.applicable is not False, check.excluded_reason or None)
        rules = check.rules or ()
        # Most checks repeat an earlier one's rules and statuses, so neither is gone through rule by rule again.
        rule_set = (check.procedure_id, tuple(map(_RULE, rules)))
        if (vectors := self._rule_sets.get(rule_set)) is None:
            vectors = self._rule_sets[rule_set] = self._vectors(*rule_set)
        keys, packed_vectors = vectors
        tallies, finding_positions = self._statuses.tallied(tuple(map(_OUTCOME, rules)))
        self.checks.append(
            (
                *scope,
                check.procedure_name or None,
                check.goal_reached,
                check.score,
                check.result,
                *packed_vectors,
                *tallies,
            )
        )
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
