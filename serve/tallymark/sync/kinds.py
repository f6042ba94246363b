"""For each record kind: what makes its key, which field is its time, and how a record is taken out again."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from tallymark.records import Record, parse_record
from tallymark.refreshing.corrections import store_and_correct
from tallymark.store.changes import mark_all_time, mark_calls
from tallymark.store.keys import key_of
from tallymark.store.links import accept_links
from tallymark.store.sessions import withdraw_sessions
from tallymark.store.writer import Writer

# The key of a kind with a time is its id. Any other is a JSON object of the key's fields.
Remove = Callable[[Writer, list[str]], object]


class Kind(NamedTuple):
    key_fields: tuple[str, ...]
    remove: Remove
    time_field: str | None = None


def _completed(kind: str, keys: list[str], **fields: object) -> list[Record]:
    return [parse_record(kind, msgspec.json.encode(msgspec.json.decode(key) | fields), set()) for key in keys]


def _blanking(kind: str, **blank: object) -> Remove:
    """A record with nothing but its key withdraws the one before."""
    return lambda writer, keys: store_and_correct(writer, kind, _completed(kind, keys, **blank))


def _remove_calls(writer: Writer, keys: list[str]) -> None:
    gone = writer.delete("model_calls", "call_id", keys, returning="session_id, called_at, model")
    mark_calls(writer, [(session_id, called_at) for session_id, called_at, _ in gone])
    writer.delete_unused("models", "model", {model for *_, model in gone}, used_in="model_calls")


def _remove_releases(writer: Writer, keys: list[str]) -> None:
    store_and_correct(writer, "releases", blanks := _completed("releases", keys))
    writer.delete("releases", "release", [str(release.key) for release in blanks])


def _remove_links(writer: Writer, keys: list[str]) -> None:
    writer.delete("rule_links", "rule_key", _hashes(_completed("rule-links", keys, previous_rule_id=None)))
    accept_links(writer)


def _remove_prices(writer: Writer, keys: list[str]) -> None:
    writer.delete("prices", "entry_key", _hashes(_completed("prices", keys, input=0, output=0)))
    mark_all_time(writer, "prices")


def _remove_roles(writer: Writer, keys: list[str]) -> None:
    writer.delete("model_roles", "role", [msgspec.json.decode(key)["role"] for key in keys])


def _hashes(records: list[Record]) -> list[int]:
    return [key_of(*record.key) for record in records if isinstance(record.key, tuple)]


_RULE = ("procedure_id", "rule_id")

INPUT_KINDS = {
    "sessions": Kind(("session_id",), withdraw_sessions, "started_at"),
    "model-calls": Kind(("call_id",), _remove_calls, "called_at"),
    "releases": Kind(("release",), _remove_releases),
    "rule-links": Kind(_RULE, _remove_links),
    "patterns": Kind(_RULE, _blanking("patterns")),
    "verdicts": Kind((*_RULE, "failure_mode"), _blanking("verdicts", verdict=None)),
    "overrides": Kind(("session_id", *_RULE), _blanking("overrides", correct=None)),
    "audits": Kind(("session_id", "procedure_id"), _blanking("audits", passed=None)),
    "prices": Kind(("model", "effective_from", "service_tier"), _remove_prices),
    "model-roles": Kind(("role",), _remove_roles),
    "settings": Kind((), _blanking("settings")),
}
