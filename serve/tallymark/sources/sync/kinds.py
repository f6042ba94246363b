"""How a record of each kind is taken out again, given its key in the ledger."""

from collections.abc import Callable

import msgspec

from tallymark.storage.records import Record, parse_record
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store.changes import mark_all_time
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.links import accept_links
from tallymark.storage.store.sessions import withdraw_sessions
from tallymark.storage.store.spend import delete_calls
from tallymark.storage.store.standing import standing
from tallymark.storage.store.writer import Writer

Remove = Callable[[Writer, list[str]], object]


def _completed(kind: str, keys: list[str], **fields: object) -> list[Record]:
    return [parse_record(kind, msgspec.json.encode(msgspec.json.decode(key) | fields), set()) for key in keys]


def _blanking(kind: str, **blank: object) -> Remove:
    """A record with nothing but its key withdraws the one before."""

    def remove(writer: Writer, keys: list[str]) -> None:
        in_force = [key for key in keys if not is_outranked(writer, kind, key)]
        store_and_correct(writer, kind, _completed(kind, in_force, **blank))

    return remove


def is_outranked(writer: Writer, kind: str, key: str) -> bool:
    """Whether a verdict or pattern on another wording of the rule has taken this one's place."""
    if kind not in ("verdicts", "patterns"):
        return False
    [blank] = _completed(kind, [key], verdict=None)
    return bool(standing(writer, kind, blank).values["rule_id"] != msgspec.json.decode(key)["rule_id"])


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


REMOVALS: dict[str, Remove] = {
    "sessions": withdraw_sessions,
    "model-calls": delete_calls,
    "releases": _remove_releases,
    "rule-links": _remove_links,
    "patterns": _blanking("patterns"),
    "verdicts": _blanking("verdicts", verdict=None),
    "overrides": _blanking("overrides", correct=None),
    "audits": _blanking("audits", passed=None),
    "prices": _remove_prices,
    "model-roles": _remove_roles,
    "settings": _blanking("settings"),
}
