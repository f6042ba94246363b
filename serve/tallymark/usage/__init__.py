"""A provider's own usage object, as the fields of a model call. Imports nothing of the service."""

from tallymark.usage.reading import call_fields, count_fields, is_usage, not_understood

__all__ = ["call_fields", "count_fields", "is_usage", "not_understood"]
