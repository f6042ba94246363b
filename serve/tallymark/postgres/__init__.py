"""The PostgreSQL that Tallymark runs for itself when it is given no database URL."""

from tallymark.postgres.binaries import find_program
from tallymark.postgres.server import PrivateServer

__all__ = ["PrivateServer", "find_program"]
