"""Usage as providers, tracers and exports write it, as the fields of a model call. Imports nothing of the service."""

from tallymark.usage.counts import completed, count_fields, unit_of
from tallymark.usage.reading import call_fields, is_usage

__all__ = ["call_fields", "completed", "count_fields", "is_usage", "unit_of"]
