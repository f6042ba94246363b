"""Objects that emitters write into one attribute: as JSON, or as Python prints them."""

import ast
from typing import Any

import msgspec

from tallymark.sources.otlp.wire import Value

# A usage object is far shorter. A longer text is decoded only in part.
_MAX_LENGTH = 8192


class _Envelope(msgspec.Struct):
    """What is read of a request or a reply. Its messages are stepped over."""

    id: str | None = None
    model: str | None = None
    service_tier: str | None = None
    usage: msgspec.Raw = msgspec.Raw(b"null")


def embedded_object(value: Value) -> dict[str, Any]:
    """Empty if the value holds none: it may be plain text, cut short or redacted."""
    if not isinstance(value, str) or not value.startswith("{"):
        return {}
    try:
        if len(value) > _MAX_LENGTH:
            envelope = msgspec.json.decode(value, type=_Envelope)
            return msgspec.structs.asdict(envelope) | {"usage": embedded_object(str(envelope.usage, "utf-8"))}
        found = ast.literal_eval(value) if value.startswith("{'") else msgspec.json.decode(value)
    except (msgspec.DecodeError, ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return {}
    return found if isinstance(found, dict) else {}
