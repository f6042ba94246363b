"""Taking out of the stored alerts what they quote of deleted sessions.

An alert's row stays, since that is what stops it from being sent again. If it is still the case, the next look writes
its text anew.
"""

import re
from collections.abc import Iterable, Iterator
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
# A shorter name or a small number is found in alerts that are not about it.
_TOO_COMMON = re.compile(r".{0,2}|[\d ]{0,5}")
_OF_ALERTS = "workspace = %(workspace)s and alert_id = any(%(ids)s::bigint[])"
_LOCK = "hashtext('alerts'), hashtext(%(workspace)s)"

# Each table's texts. The small tables come first, so that a search for one in use ends soon.
_TEXTS = {
    "wordings": "array[procedure_id, rule_id, text]",
    "procedure_runs": "array[procedure_id, procedure_name]",
    "version_runs": "array[version_id, agent, release, config_hash, test]",
    "sessions": """
        array[session_id, version_id, agent, release, config_hash, test, channel, case_id]
        || array(select value from jsonb_each_text(attributes))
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


def erase_what_is_gone(writer: Writer, quoted: dict[str, list[Field]]) -> None:
    """Call it after the write, with what `quoted_in_alerts` gave before."""
    if gone := {field for text, fields in quoted.items() if not _is_stored(writer, text) for field in fields}:
        erase_alerts(writer, {alert_id for alert_id, _ in gone})
        in_keys = [alert_id for alert_id, column in gone if column == "key"]
        writer.run(f"update tallymark_raw.alerts set key = alert_id::text where {_OF_ALERTS}", ids=in_keys)


def erase_alerts(writer: Writer, alert_ids: Iterable[int]) -> None:
    ids = list(alert_ids)
    writer.run(
        f"update tallymark_raw.alerts set text = %(text)s, link = %(link)s where {_OF_ALERTS}",
        text=ERASED,
        link=overview_link(writer.workspace),
        ids=ids,
    )
    writer.run(f"delete from tallymark_raw.deliveries where {_OF_ALERTS} and delivered_at is null", ids=ids)


def overview_link(workspace: str) -> str:
    return f"/?{urlencode({'workspace': workspace})}"


def quoted_in_alerts(writer: Writer, session_ids: list[str]) -> dict[str, list[Field]]:
    """The sessions' texts that alerts hold, each with where they do."""
    of_sessions = "session_id = any(%(ids)b)"
    if not writer.run(_select("sessions", "session_id", of_sessions) + " limit 1", ids=session_ids).rowcount:
        return {}
    writer.run(f"select pg_advisory_xact_lock({_LOCK})")
    alerts: dict[Field, str] = {}
    for alert_id, key, text in writer.run(_select("alerts", "alert_id, key, nullif(text, %(no)s)", "true"), no=ERASED):
        alerts |= {(alert_id, "key"): f" {_words(key)} ", (alert_id, "text"): f" {_words(text or '')} "}
    if not alerts:
        return {}
    keys = _select("checks", "distinct unnest(wording_keys)", of_sessions)
    selects = [
        _texts("wordings", f"wording_key = any(array({keys}))"),
        _select("checks", "unnest(array[procedure_id, procedure_name])", of_sessions),
        _texts("sessions", of_sessions),
        _texts("findings", of_sessions),
    ]
    all_words, quoted = set(" ".join(alerts.values()).split()), {}
    for (text,) in writer.run(" union ".join(selects), ids=session_ids).fetchall():
        words, is_cut = _words((text or "")[:_COMPARED_LENGTH]), len(text or "") > _COMPARED_LENGTH
        if not _TOO_COMMON.fullmatch(words) and all_words.issuperset(words.split()[: -1 if is_cut else None]):
            phrase = f" {words}" if is_cut else f" {words} "
            quoted[text] = [field for field, said in alerts.items() if phrase in said]
    return {text: fields for text, fields in quoted.items() if fields}


def _is_stored(writer: Writer, text: str) -> bool:
    searches = (_select(table, "", f"%(text)s = any({texts})") + " limit 1" for table, texts in _TEXTS.items())
    return any(writer.run(search, text=text).rowcount for search in searches)


def _texts(table: str, condition: str) -> str:
    return _select(table, f"unnest({_TEXTS[table]})", condition)


def _select(table: str, columns: str, condition: str) -> str:
    return f"select {columns} from tallymark_raw.{table} where workspace = %(workspace)s and {condition}"


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
