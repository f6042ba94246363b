"""The PostgreSQL that Tallymark runs for itself when it is given no database URL."""

from tallymark.storage.postgres.server import PrivateServer

__all__ = ["PrivateServer"]
