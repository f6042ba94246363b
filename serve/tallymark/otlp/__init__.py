"""The OTLP/HTTP receiver: spans that carry token usage become model calls."""

from tallymark.otlp.route import router

__all__ = ["router"]
