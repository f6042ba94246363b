"""How a record of each kind is taken out again, given its key in the ledger."""

from typing import Any

import msgspec

from tallymark.storage.records import parse_record
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store.changes import mark_all_time
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.links import accept_links
from tallymark.storage.store.sessions import withdraw_sessions
from tallymark.storage.store.spend import delete_calls
from tallymark.storage.store.standing import standing
from tallymark.storage.store.writer import Writer

# With these, a key of any kind is a valid record. Each kind ignores the others' fields.
_BLANK = {"verdict": None, "correct": None, "passed": None, "previous_rule_id": None, "input": 0, "output": 0}


def remove(writer: Writer, kind: str, keys: list[str]) -> None:
    match kind:
        case "sessions":
            withdraw_sessions(writer, keys)
        case "model-calls":
            delete_calls(writer, keys)
        case "model-roles":
            writer.delete("model_roles", "role", [msgspec.json.decode(key)["role"] for key in keys])
        case "rule-links":
            writer.delete("rule_links", "rule_key", [key_of(*_blank(kind, key).key) for key in keys])
            accept_links(writer)
        case "prices":
            writer.delete("prices", "entry_key", [key_of(*_blank(kind, key).key) for key in keys])
            mark_all_time(writer, "prices")
        case _:
            # A record with nothing but its key withdraws the one before.
            blanks = [_blank(kind, key) for key in keys if not is_outranked(writer, kind, key)]
            store_and_correct(writer, kind, blanks)
            if kind == "releases":
                writer.delete("releases", "release", [str(release.key) for release in blanks])


def is_outranked(writer: Writer, kind: str, key: str) -> bool:
    """Whether a verdict or pattern on another wording of the rule has taken this one's place."""
    if kind not in ("verdicts", "patterns"):
        return False
    blank = _blank(kind, key)
    return bool(standing(writer, kind, blank).values["rule_id"] != blank.rule_id)


def _blank(kind: str, key: str) -> Any:
    return parse_record(kind, msgspec.json.encode(msgspec.json.decode(key) | _BLANK), set())
