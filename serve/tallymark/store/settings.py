"""Storing a workspace's settings."""

from collections.abc import Sequence

from tallymark.records.settings import WorkspaceSettings
from tallymark.store.writer import Writer


def store_settings(writer: Writer, settings: Sequence[WorkspaceSettings]) -> None:
    writer.replaced += writer.run("delete from tallymark_raw.settings where workspace = %(workspace)s").rowcount
    writer.insert("settings", "timezone, monthly_budget_usd", [(s.timezone, s.monthly_budget_usd) for s in settings])
