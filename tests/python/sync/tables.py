"""A team's made-up tables, as the docs' examples read them."""

import json
import re

from support.service import ROOT
from tallymark.sources.sync import ledger
from tallymark.sources.sync.command import sync_all
from tallymark.sources.sync.source import Input
from tallymark.storage.records import parse_batch
from tallymark.storage.store.ingest import store_batch

EXAMPLES = ROOT / "docs/examples"
TABLES = """
    set search_path = public;
    create table invocation_log (
        id bigint, timestamp timestamptz, task_type text, model_actual text, tokens_in int, tokens_out int,
        cost_usd numeric, latency_ms int, prompt text
    );
    create table conversations (id text primary key, tenant text, started_at timestamp, release int, language text);
    create table rule_results (
        conversation_id text, procedure_id text, rule_id text, position int, status text, reason text
    )
"""


def example(name, kind):
    """Less its first line, the config, which is all that dbt would change."""
    config, _, select = (EXAMPLES / f"{name}.sql").read_text().partition("\n")
    return Input(name, kind, select, re.search("'source_keeps': '(.*?)'", config)[1])


CALLS = example("invocation_log_input", "model-calls")
SESSIONS = example("conversations_input", "sessions")


def sync(database, *inputs, delete=None):
    ledger.keep_only(database, inputs or [CALLS])
    assert sync_all(database, inputs or [CALLS], delete)


def send(database, kind, record, workspace="default"):
    store_batch(database, workspace, kind, parse_batch(kind, json.dumps(record).encode()).records)


def refused(database, model=CALLS):
    return {key: reason for *_, key, reason in ledger.refusals(database, model.name)}


def rows(database, select):
    return sorted(database.execute(select).fetchall())


def kept(database):
    return database.execute("select coalesce(sum(kept_keys), 0) from tallymark_raw.input_days").fetchone()[0]


def log_calls(database, **days_ago_by_id):
    """`c1=3` is call 1, three days ago, with one input token."""
    for name, days_ago in days_ago_by_id.items():
        database.execute(
            "insert into invocation_log (id, timestamp, tokens_in) values (%s, now() - %s * interval '1 day', 1)",
            [int(name[1:]), days_ago],
        )


def stored_calls(database, workspace="default"):
    """Input tokens by call id."""
    rows = database.execute(
        "select call_id, input_tokens from tallymark_raw.model_calls where workspace = %s", [workspace]
    )
    return dict(rows.fetchall())
