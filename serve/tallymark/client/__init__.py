"""The HTTP client of a running service. It imports nothing of the service itself."""

from tallymark.client.client import Client, Received, RefusedError

__all__ = ["Client", "Received", "RefusedError"]
