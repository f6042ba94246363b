"""The OTLP/HTTP receiver: spans of model requests become model calls."""

from tallymark.sources.otlp.route import router

__all__ = ["router"]
