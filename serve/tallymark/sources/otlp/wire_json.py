"""An export request in JSON, by protobuf's rules: either spelling of a field, and numbers and enums also as text."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

import msgspec
from pydantic.alias_generators import to_camel

from tallymark.errors import InvalidError
from tallymark.sources.otlp.wire import EXCEPTION, LATEST, Attributes, SentSpan, Value, check_spans
from tallymark.storage.records.parse import check_objects
from tallymark.storage.records.scanning import without_half_pairs

_BASE64_IDS = re.compile(r"[\w+/-]{22}(==)? [\w+/-]{11}=? ([\w+/-]{11}=?)?", re.ASCII)


class _Message(msgspec.Struct, rename="camel", gc=False):
    """OTLP/JSON writes ids in hex, which protobuf's own JSON reader would take for base64."""


class _Value(_Message):
    string_value: str | None = None
    int_value: int | float | str | None = None
    double_value: float | str | None = None
    bool_value: bool | None = None


class _Pair(_Message):
    key: str | None = None
    value: _Value | None = None


class _Part(_Message):
    """A resource, a scope, a span or an event."""

    name: str | None = None
    attributes: list[_Pair] | None = None


class _Status(_Message):
    code: int | str | None = None
    message: str | None = None


class _Span(_Part):
    trace_id: str | None = None
    span_id: str | None = None
    parent_span_id: str | None = None
    start_time_unix_nano: Decimal | None = None
    end_time_unix_nano: Decimal | None = None
    status: _Status | None = None
    # Decoded only if one may be an exception.
    events: msgspec.Raw = msgspec.Raw(b"null")


class _ScopeSpans(_Message):
    scope: _Part | None = None
    spans: list[_Span] | None = None


class _ResourceSpans(_Message):
    resource: _Part | None = None
    scope_spans: list[_ScopeSpans] | None = None


class _Request(_Message):
    resource_spans: list[_ResourceSpans] | None = None


_SNAKE_CASED = [
    name for kind in (_Value, _Span, _ResourceSpans, _Request) for name in kind.__struct_fields__ if "_" in name
]


def from_json(body: bytes) -> Iterator[SentSpan]:
    check_objects(body)
    # An exporter that shortens a long prompt can cut an emoji in half, which must not lose the batch.
    body = without_half_pairs(body, b"\\ufffd")
    for name in _SNAKE_CASED:
        # Within a string a quote is escaped, so this matches only a key.
        body = re.sub(rf'"{name}"(?=\s*:)'.encode(), f'"{to_camel(name)}"'.encode(), body)
    try:
        request = msgspec.json.decode(body, type=_Request, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InvalidError(f"the body is not an ExportTraceServiceRequest in JSON ({error})") from None
    groups = request.resource_spans or ()
    check_spans(sum(len(scoped.spans or ()) for group in groups for scoped in group.scope_spans or ()))
    for group in groups:
        resource = _attributes(group.resource or _Part())
        for scoped in group.scope_spans or ():
            for span in scoped.spans or ():
                names = (scoped.scope or _Part()).name or "", span.name or ""
                times = _nanoseconds(span.start_time_unix_nano), _nanoseconds(span.end_time_unix_nano)
                status = span.status or _Status()
                failure = status.message or "" if status.code in (2, "2", "STATUS_CODE_ERROR") else None
                yield SentSpan(*_ids(span), *times, *names, _attributes(span), resource, failure, _exception(span))


def _ids(span: _Span) -> tuple[str, str, str]:
    """A span written by protobuf's own JSON writer has all its ids in base64, which their lengths give away."""
    ids = [span.trace_id or "", span.span_id or "", span.parent_span_id or ""]
    if _BASE64_IDS.fullmatch(" ".join(ids)):
        ids = [base64.urlsafe_b64decode(each + "==").hex() for each in ids]
    return ids[0], ids[1], ids[2]


def _nanoseconds(sent: Decimal | None) -> int:
    return int(sent) if sent and sent.is_finite() and 0 < sent < LATEST else 0


def _attributes(part: _Part) -> Attributes:
    return {pair.key: _scalar(pair.value) for pair in part.attributes or () if pair.key and pair.value}


def _scalar(value: _Value) -> Value:
    if value.string_value is not None or value.bool_value is not None:
        return value.bool_value if value.string_value is None else value.string_value
    number = value.double_value if value.int_value is None else value.int_value
    try:
        return msgspec.convert(number, int | float, strict=False) if isinstance(number, str) else number
    except msgspec.ValidationError:
        return number


def _exception(span: _Span) -> Attributes:
    if EXCEPTION in bytes(span.events):
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            return _attributes(msgspec.json.decode(span.events, type=list[_Part], strict=False)[-1])
    return {}
