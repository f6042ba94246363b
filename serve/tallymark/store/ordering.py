"""Keeping writes in order across services, each of which orders only its own."""

from datetime import timedelta

from tallymark.errors import UnavailableError
from tallymark.store.writer import Writer

# Requests that reach two services within this time are concurrent, and either may win.
_CONCURRENT = timedelta(seconds=1)


def keep_order(writer: Writer, age_seconds: float, *, is_deletion: bool) -> None:
    """Call just before the commit. Refuses a write that might undo one which arrived later and is stored already."""
    [(now, *stored)] = writer.run(
        "select clock_timestamp(), last_write_at, last_deletion_at from tallymark_raw.workspaces"
        " where workspace = %(workspace)s"
    )
    arrived_at = now - timedelta(seconds=age_seconds)
    # A time ahead of the clock came with a backup, or before the clock was set back.
    last_write, last_deletion = (moment if moment and moment <= now else None for moment in stored)
    rival = last_write if writer.replaced or is_deletion else last_deletion
    if rival and rival > arrived_at + _CONCURRENT:
        raise UnavailableError("a later write overtook this one, so it was not stored: send it again if it still holds")
    writer.run(
        "update tallymark_raw.workspaces set last_write_at = %(write)s, last_deletion_at = %(deletion)s"
        " where workspace = %(workspace)s",
        write=max(arrived_at, last_write or arrived_at),
        deletion=max(arrived_at, last_deletion or arrived_at) if is_deletion else last_deletion,
    )
