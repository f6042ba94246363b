"""A team's made-up tables, as the docs' examples read them."""

from support.service import ROOT
from tallymark.sync.source import Input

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
    return Input(name, kind, (EXAMPLES / f"{name}.sql").read_text().partition("\n")[2])


CALLS = example("invocation_log_input", "model-calls")
SESSIONS = example("conversations_input", "sessions")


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
