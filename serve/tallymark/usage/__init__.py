"""Usage as providers, tracers and exports write it, as the fields of a model call. Imports nothing of the service."""

from tallymark.usage.reading import call_fields

__all__ = ["call_fields"]
