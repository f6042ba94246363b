"""From JSON bytes to validated records."""

import codecs
import re
from dataclasses import dataclass
from functools import cache
from itertools import islice, takewhile
from typing import Any

import msgspec
from msgspec import Raw, inspect

from tallymark.errors import InvalidError, TooLargeError
from tallymark.records.base import Part, Record
from tallymark.records.fields import MAX_BATCH_RECORDS, MAX_NAME_LENGTH, decode_field
from tallymark.records.kinds import KINDS
from tallymark.records.spend import CALL_ALIASES, ModelCall

MAX_IGNORED_FIELDS = 200

_LINE = re.compile(rb"\S[^\r\n]*")
_NON_FINITE = re.compile(rb'("(?:[^"\\]++|\\.)*+"?)|NaN|Infinity')
_ESCAPE = re.compile(rb"\\(?:u0000|\\)")
_HALF_PAIR = re.compile(rb"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F][0-9a-fA-F]{2}))")
_ERROR = re.compile(r"(?:\[(?P<field>\S+)\] )?(?P<reason>.*?)(?: - at `\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(\w+)`")
_FIELDS = msgspec.json.Decoder(dict[str, Raw])
_DECODERS = {name: msgspec.json.Decoder(kind, strict=False, dec_hook=decode_field) for name, kind in KINDS.items()}


class BadRecordError(InvalidError):
    """`position` counts from 1. `field` is a path such as `checks[0].rules[2].status`, empty for the whole record."""

    def __init__(self, position: int, field: str, reason: str) -> None:
        super().__init__(": ".join(filter(None, [f"record {position}", field, reason])))
        self.position, self.field, self.reason = position, field, reason


@dataclass(frozen=True)
class Batch:
    records: list[Record]
    ignored_fields: list[str]


def parse_batch(kind: str, body: bytes) -> Batch:
    """Validate one JSON object, a JSON array or JSON Lines."""
    documents = _split(body.removeprefix(codecs.BOM_UTF8).strip())
    if len(documents) > MAX_BATCH_RECORDS:
        raise TooLargeError(f"a request holds at most {MAX_BATCH_RECORDS:,} records")
    ignored: set[str] = set()
    records = [parse_record(kind, bytes(sent), ignored, position) for position, sent in enumerate(documents, 1)]
    return Batch(records, sorted(ignored))


def parse_record(kind: str, document: bytes, ignored: set[str], position: int = 1) -> Record:
    """Validate one JSON object, adding the names of its unknown fields to `ignored`."""
    try:
        try:
            return _decode(kind, document, ignored)
        except msgspec.ValidationError:
            raise
        except msgspec.DecodeError:
            return _decode(kind, _mended(document), ignored)
    except msgspec.ValidationError as error:
        raise BadRecordError(position, *_explain(str(error))) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadRecordError(position, "", f"not valid JSON in UTF-8 ({error})") from None
    except RecursionError:
        raise BadRecordError(position, "", "nested too deeply") from None


def _decode(kind: str, document: bytes, ignored: set[str]) -> Record:
    decoder = _DECODERS[kind]
    if b"\\u0000" not in document:
        try:
            return decoder.decode(document)
        except msgspec.ValidationError as error:
            may_have_aliases = KINDS[kind] is ModelCall
            if not (may_have_aliases or "unknown field" in str(error) or "required field" in str(error)):
                raise
    return decoder.decode(msgspec.json.encode(_tidied(document, KINDS[kind], ignored, "")))


def _split(body: bytes) -> list[Raw] | list[bytes]:
    if not body:
        raise InvalidError("the body is empty: send a JSON object, a JSON array or JSON Lines")
    if body.startswith(b"["):
        try:
            try:
                return _elements(body)
            except msgspec.DecodeError:
                return _elements(_mended(body))
        except (msgspec.DecodeError, RecursionError) as error:
            raise InvalidError(f"the body is not valid JSON ({error})") from None
    lines = [line[0] for line in islice(_LINE.finditer(body), MAX_BATCH_RECORDS + 1)]
    # No line of JSON Lines ends before its closing brace, or begins by carrying on the line above.
    is_one_object_on_many_lines = not lines[0].rstrip().endswith(b"}") or (lines[1:] and lines[1][:1] in b",]}")
    return [body] if is_one_object_on_many_lines else lines


@cache
def _array_decoder() -> msgspec.json.Decoder[Any]:
    # A struct skips elements past its last field, where a list would hold all ten million of them.
    fields = [(f"e{n}", Raw, None) for n in range(MAX_BATCH_RECORDS + 1)]
    return msgspec.json.Decoder(msgspec.defstruct("Elements", fields, array_like=True))


def _elements(array: bytes | Raw) -> list[Raw]:
    """An array's elements, undecoded; at most one more than a batch may hold."""
    if len(array) <= 2 * MAX_BATCH_RECORDS:
        return msgspec.json.decode(array, type=list[Raw])
    return list(takewhile(lambda element: element is not None, msgspec.structs.astuple(_array_decoder().decode(array))))


def _mended(document: bytes) -> bytes:
    """Make readable what common JSON writers emit and the decoder refuses."""
    # Text cut in the middle of an emoji ends in half a surrogate pair, which fares as a NUL does.
    document = _HALF_PAIR.sub(lambda match: b"\\u0000" if match[1] else match[0], document)
    # As an impossible number, NaN fails later, with its field's name.
    if b"NaN" not in document and b"Infinity" not in document:
        return document
    return _NON_FINITE.sub(lambda match: match[1] or b"1e999", document)


def _tidied(document: bytes | Raw, part: type[Part], ignored: set[str], path: str) -> Any:
    """The object under its fields' own names, less unknown fields, with each NUL replaced."""
    if bytes(document).lstrip()[:1] != b"{":
        return Raw(document)
    sent, known = _FIELDS.decode(document), _nested_parts(part)
    if part is ModelCall:
        for alias in CALL_ALIASES.keys() & sent.keys():
            if bytes(sent.get(CALL_ALIASES[alias], b"null")) == b"null":
                sent[CALL_ALIASES[alias]] = sent.pop(alias)
    tidy: dict[str, Any] = {}
    for name, value in sent.items():
        if name not in known:
            if len(ignored) < MAX_IGNORED_FIELDS:
                ignored.add(name[:MAX_NAME_LENGTH])
        elif (nested := known[name]) and bytes(value).startswith(b"["):
            tidy[name] = [
                _tidied(item, nested, ignored, f"{path}.{name}[{n}]") for n, item in enumerate(_elements(value))
            ]
        else:
            tidy[name] = _without_nul(value, f"{path}.{name}")
    return tidy


def _without_nul(value: Raw, path: str) -> Raw:
    sent = bytes(value)
    if b"\\u0000" not in sent:
        return value
    replaced = _ESCAPE.sub(lambda match: match[0].replace(b"0000", b"fffd"), sent)
    if replaced != sent and path.endswith(("_id", ".release")):
        raise msgspec.ValidationError(f"an id cannot hold a NUL or half a character - at `${path}`")
    return Raw(replaced)


@cache
def _nested_parts(part: type[Part]) -> dict[str, Any]:
    """Each field's name, and the type of its elements if it is a list of objects."""
    nested: dict[str, Any] = dict.fromkeys(part.__struct_fields__)
    for field in msgspec.structs.fields(part):
        described = inspect.type_info(field.type)
        for option in getattr(described, "types", [described]):
            if isinstance(option, inspect.ListType) and isinstance(option.item_type, inspect.StructType):
                nested[field.name] = option.item_type.cls
    return nested


def _explain(message: str) -> tuple[str, str]:
    """Split msgspec's message into the field's path and the reason."""
    parts = _ERROR.fullmatch(message)
    assert parts is not None  # every group is optional
    field, reason = parts["field"], parts["reason"]
    if missing := _MISSING.fullmatch(reason):
        field, reason = missing[1], "is required"
    return ".".join(filter(None, [parts["path"], field])), reason[:300]
