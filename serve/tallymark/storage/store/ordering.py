"""Keeping writes in order across processes, each of which orders only its own."""

import struct
import zlib
from datetime import timedelta

from tallymark.errors import UnavailableError
from tallymark.storage.store.writer import Writer

# Requests that arrive within this time of each other are concurrent, and either may win.
_CONCURRENT = timedelta(seconds=1)
_REMEMBERED = timedelta(minutes=10)


def keep_order(writer: Writer, age_seconds: float = 0) -> None:
    """Call just before the commit. Refuses a write to a record that one which arrived later has written already."""
    if not writer.written:
        return
    hashes = {zlib.crc32(f"{kind} {key}".encode()) for kind, keys in writer.written for key in keys}
    # A time ahead of the clock came with a backup, or before the clock was set back.
    [(arrived_at, later)] = writer.run(
        """
        select statement_timestamp() - %(age)s, array(
            select key_hashes from tallymark_raw.recent_writes
            where workspace = %(workspace)s and arrived_at > statement_timestamp() - %(age)s + %(concurrent)s
                and arrived_at <= statement_timestamp()
        )
        """,
        age=timedelta(seconds=age_seconds),
        concurrent=_CONCURRENT,
    )
    if any(each in hashes for (each,) in struct.iter_unpack("!I", b"".join(later))):
        raise UnavailableError("a later write to the same record overtook this one, so nothing of it was stored")
    writer.run(
        """
        with forgotten as (
            delete from tallymark_raw.recent_writes where workspace = %(workspace)s and arrived_at < %(oldest)s
        )
        insert into tallymark_raw.recent_writes values (%(workspace)s, %(arrived_at)s, %(hashes)b)
        """,
        oldest=arrived_at - _REMEMBERED,
        arrived_at=arrived_at,
        hashes=struct.pack(f"!{len(hashes)}I", *hashes),
    )
