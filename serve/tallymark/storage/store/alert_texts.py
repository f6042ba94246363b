"""Taking out of the stored alerts what they quote of deleted sessions.

An alert's row stays, since that is what stops it from being sent again. If it is still the case, the next look writes
its text anew.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

import psycopg

from tallymark.storage.store.connect import Connection
from tallymark.storage.store.writer import Writer

# An alert's id, and "key" or "text".
Field = tuple[int, str]

ERASED = "The text of this alert was deleted with the records that it was about."

# An alert may quote only the start of a long text.
_COMPARED_LENGTH = 200
# Alerts are full of counts, amounts and dates. So a small number is looked for only beside its name, as "release 7".
_SMALL_NUMBER = re.compile(r"\d{0,5}")
_OF_ALERTS = "and alert_id = any(%(ids)s::bigint[])"
_OF_SESSIONS = "and session_id = any(%(ids)b)"
_LOCK = "hashtext('alerts'), hashtext(%(workspace)s)"

# Each table's texts. The small tables come first, so that a search for one in use ends soon.
_TEXTS = {
    "wordings": "array[procedure_id, rule_id, procedure_id || ' ' || rule_id, text]",
    "procedure_runs": "array[procedure_id, procedure_name]",
    "version_runs": "array[version_id, agent, release, config_hash, test, 'agent ' || agent, 'release ' || release]",
    "sessions": """
        array[session_id, version_id, agent, release, config_hash, test, channel, case_id]
        || array['agent ' || agent, 'release ' || release, 'test ' || test, 'channel ' || channel]
        || array(select unnest(array[value, key || ' ' || value]) from jsonb_each_text(attributes))
    """,
    "findings": """
        array[failure_mode, reason]
        || array(select quoted ->> 'quote' from jsonb_array_elements(evidence::jsonb) as quoted)
    """,
}


@contextmanager
def without_erasure(connection: Connection, workspace: str) -> Iterator[None]:
    """Holds back deletions, so that an alert is not read before one and stored after it."""
    connection.execute(f"select pg_advisory_lock_shared({_LOCK})", {"workspace": workspace})
    try:
        yield
    finally:
        with suppress(psycopg.OperationalError):
            connection.execute(f"select pg_advisory_unlock_shared({_LOCK})", {"workspace": workspace})


@contextmanager
def erasing_from_alerts(writer: Writer, session_ids: list[str]) -> Iterator[None]:
    """Around a write that deletes or replaces these sessions."""
    quoted = _quoted(writer, session_ids) if writer.has("sessions", _OF_SESSIONS, ids=session_ids) else {}
    yield
    if gone := {field for text, fields in quoted.items() if not _is_stored(writer, text) for field in fields}:
        erase_alerts(writer, [alert_id for alert_id, _ in gone])
        in_keys = [alert_id for alert_id, column in gone if column == "key"]
        writer.update("alerts", "key = alert_id::text", _OF_ALERTS, ids=in_keys)


def erase_alerts(writer: Writer, ids: list[int]) -> None:
    link = overview_link(writer.workspace)
    writer.update("alerts", "text = %(text)s, link = %(link)s", _OF_ALERTS, text=ERASED, link=link, ids=ids)
    writer.clear("deliveries", f"{_OF_ALERTS} and delivered_at is null", ids=ids)


def overview_link(workspace: str) -> str:
    return f"/?{urlencode({'workspace': workspace})}"


def _quoted(writer: Writer, session_ids: list[str]) -> dict[str, list[Field]]:
    """The sessions' texts that alerts hold, each with where they do."""
    writer.run(f"select pg_advisory_xact_lock({_LOCK})")
    alerts: dict[Field, str] = {}
    for alert_id, key, text in writer.select("alerts", "alert_id, key, nullif(text, %(erased)s)", erased=ERASED):
        alerts |= {(alert_id, "key"): f" {_words(key)} ", (alert_id, "text"): f" {_words(text or '')} "}
    if not alerts:
        return {}
    keys = writer.values("checks", "distinct unnest(wording_keys)", _OF_SESSIONS, ids=session_ids)
    texts = writer.values("wordings", f"unnest({_TEXTS['wordings']})", "and wording_key = any(%(keys)b)", keys=keys)
    for table, tally in (("checks", "procedure_runs"), ("sessions", "sessions"), ("findings", "findings")):
        texts += writer.values(table, f"distinct unnest({_TEXTS[tally]})", _OF_SESSIONS, ids=session_ids)
    all_words, quoted = set(" ".join(alerts.values()).split()), {}
    for text in filter(None, texts):
        words, is_cut = _words(text[:_COMPARED_LENGTH]), len(text) > _COMPARED_LENGTH
        if not _SMALL_NUMBER.fullmatch(words) and all_words.issuperset(words.split()[: -1 if is_cut else None]):
            phrase = f" {words}" if is_cut else f" {words} "
            quoted[text] = [field for field, said in alerts.items() if phrase in said]
    return {text: fields for text, fields in quoted.items() if fields}


def _is_stored(writer: Writer, text: str) -> bool:
    return any(writer.has(table, f"and %(text)s = any({texts})", text=text) for table, texts in _TEXTS.items())


def _words(text: str) -> str:
    """Without punctuation, which an alert may escape. A name may be all symbols, such as an emoji."""
    return " ".join(re.findall(r"\w+|[^\s!-~]", text))
