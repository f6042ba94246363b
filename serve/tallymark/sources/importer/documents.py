"""JSON Lines, a JSON array, or indented objects one after another, as one object at a time."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

import msgspec

from tallymark.errors import InvalidError
from tallymark.sources.importer.source import HEAD_SIZE, MAX_DOCUMENT_BYTES, TOO_LONG, Source
from tallymark.storage.records.fields import Instant

_REMARKS = ("//", "#", "```")
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]+|(?://|#|```)[^\n]*\n|```\Z)*+")
_FAST = msgspec.json.Decoder(float_hook=Decimal)
# This one says where an object ends, and reads Python's NaN: as an impossible number, which fails with its field.
_LENIENT = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda _: msgspec.Raw(b"1e999"))

# The hook is for a record's times and ids, whose types extend those that the encoder knows.
encode = msgspec.json.Encoder(
    enc_hook=lambda value: value.isoformat() if isinstance(value, Instant) else str(value), decimal_format="number"
).encode


def is_json(source: Source) -> bool:
    return bool(re.match(r"\{|\[\s*([{\]]|$)", "".join(_first_lines(source))))


def documents(source: Source) -> Iterator[tuple[int, str]]:
    """Each object's first line and text."""
    first, *second = _first_lines(source)
    if first.startswith("[") or (second and not second[0].startswith("{") and not first.endswith(("}", "},"))):
        yield from _objects(source)
        return
    for number, line in enumerate(source.lines(), 1):
        if (text := line.strip(" \t\r\n,\ufeff")) and not text.startswith(_REMARKS):
            yield number, text


def decode_object(value: Any) -> dict[str, Any]:
    """From its text, unless it is decoded already."""
    try:
        value = _FAST.decode(value) if isinstance(value, str) else value
    except (msgspec.DecodeError, RecursionError):
        try:
            value = _LENIENT.decode(value)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"not valid JSON ({getattr(error, 'msg', error)})") from None
    if not isinstance(value, dict):
        raise ValueError("expected a JSON object")
    return value


def opened(value: Any) -> Any:
    """An object or an array that was saved as text, decoded. Any other value as it is."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
            return _FAST.decode(value)
    return value


def objects_in(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _first_lines(source: Source) -> list[str]:
    lines = (line.strip() for line in re.split(r"[\r\n]", source.head))
    return [line for line in lines if line and not line.startswith(_REMARKS)][:2]


def _objects(source: Source) -> Iterator[tuple[int, str]]:
    with source.text() as text:
        buffer, start, line, open_arrays = "", 0, 1, 0
        while True:
            gap = _BETWEEN_OBJECTS.match(buffer, start)
            assert gap is not None  # it may be empty
            line, start = line + gap[0].count("\n"), gap.end()
            open_arrays += gap[0].count("[") - gap[0].count("]")
            try:
                _, end = _LENIENT.raw_decode(buffer, start)
            except (ValueError, RecursionError) as error:
                rest = buffer[start:]
                # A fault well before the end of what has been read is not for want of the rest.
                is_cut_off = getattr(error, "pos", 0) > len(buffer) - 100 or "Unterminated" in str(error)
                if is_cut_off and len(rest) < MAX_DOCUMENT_BYTES and (more := text.read(max(HEAD_SIZE, len(rest)))):
                    buffer, start = rest + more, 0
                    continue
                if not rest and not open_arrays:
                    return
                line += buffer.count("\n", start, getattr(error, "pos", start))
                reason = getattr(error, "msg", error) if rest else "the array is not closed"
                limit = f"; {TOO_LONG}" if len(rest) >= MAX_DOCUMENT_BYTES else ""
                raise InvalidError(f"line {line}: not valid JSON ({reason}){limit}") from None
            yield line, buffer[start:end]
            line, start = line + buffer.count("\n", start, end), end
