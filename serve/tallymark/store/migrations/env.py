"""Alembic's entry point. `tallymark.store.schema` hands it a connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table_schema="tallymark_raw")
context.run_migrations()
