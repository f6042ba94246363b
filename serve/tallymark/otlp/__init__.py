"""The OTLP/HTTP receiver: spans of model requests become model calls."""

from tallymark.otlp.route import router

__all__ = ["router"]
