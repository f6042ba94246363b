"""From JSON bytes to validated records. Every way in goes through `parse_record`."""

import codecs
import re
from functools import cache
from itertools import filterfalse, islice, takewhile
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, inspect

from tallymark.errors import InvalidError, TooLargeError
from tallymark.storage.records.fields import MAX_NAME_LENGTH, Part, Record, decode_field
from tallymark.storage.records.reviews import Audit, Override, Pattern, Release, RuleLink, Verdict
from tallymark.storage.records.scanning import has_more, without_half_pairs, without_non_finite, without_nuls
from tallymark.storage.records.sessions import Session
from tallymark.storage.records.settings import WorkspaceSettings
from tallymark.storage.records.spend import CALL_ALIASES, ModelCall, ModelRole, Price

# By the name that URLs and commands use.
KINDS: dict[str, type[Record]] = {
    "sessions": Session,
    "model-calls": ModelCall,
    "releases": Release,
    "rule-links": RuleLink,
    "patterns": Pattern,
    "verdicts": Verdict,
    "overrides": Override,
    "audits": Audit,
    "prices": Price,
    "model-roles": ModelRole,
    "settings": WorkspaceSettings,
}

MAX_BATCH_BYTES = 32 * 2**20
MAX_BATCH_RECORDS = 10_000
# JSON objects and arrays. An empty one takes three bytes to send, and up to a hundred to hold.
MAX_BATCH_OBJECTS = 2_500_000
MAX_RECORD_OBJECTS = 300_000
MAX_RECORD_VALUES = 1_000_000
MAX_IGNORED_FIELDS = 200

_LINE = re.compile(rb"\S[^\r\n]*")
_ERROR = re.compile(r"(?:\[(?P<field>\S+)\] )?(?P<reason>.*?)(?: - at `\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(\w+)`")
_NULL = Raw(b"null")
_FIELDS = msgspec.json.Decoder(dict[str, Raw])
_DECODERS = {name: msgspec.json.Decoder(kind, strict=False, dec_hook=decode_field) for name, kind in KINDS.items()}


class BadRecordError(InvalidError):
    """`position` counts from 1. `field` is a path such as `checks[0].rules[2].status`, empty for the whole record."""

    def __init__(self, position: int, field: str, reason: str) -> None:
        self.position, self.field, self.reason = position, field, reason
        self.cause = f"{field}: {reason}" if field else reason
        super().__init__(f"record {position}: {self.cause}")


class Batch(NamedTuple):
    records: list[Record]
    ignored_fields: list[str]


def parse_batch(kind: str, body: bytes) -> Batch:
    """Validate one JSON object, a JSON array or JSON Lines."""
    documents = _split(body.removeprefix(codecs.BOM_UTF8).strip())
    if len(documents) > MAX_BATCH_RECORDS:
        raise TooLargeError(f"a request holds at most {MAX_BATCH_RECORDS:,} records")
    check_objects(body)
    ignored: set[str] = set()
    records = [parse_record(kind, bytes(sent), ignored, position) for position, sent in enumerate(documents, 1)]
    return Batch(records, sorted(ignored))


def check_objects(body: bytes) -> None:
    if has_more(body, b"{[", MAX_BATCH_OBJECTS):
        raise TooLargeError(f"a request holds at most {MAX_BATCH_OBJECTS:,} JSON objects and arrays")


def parse_record(kind: str, document: bytes, ignored: set[str], position: int = 1) -> Record:
    """Validate one JSON object, adding the names of its unknown fields to `ignored`."""
    # The decoder checks a list's length only once it has built all of it.
    if len(document) > MAX_RECORD_OBJECTS:
        if has_more(document, b"{[", MAX_RECORD_OBJECTS):
            raise BadRecordError(position, "", f"holds more than {MAX_RECORD_OBJECTS:,} JSON objects and arrays")
        if has_more(document, b",", MAX_RECORD_VALUES):
            raise BadRecordError(position, "", f"holds more than {MAX_RECORD_VALUES:,} values")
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
    if not (has_nul := b"\\u0000" in document):
        try:
            return decoder.decode(document)
        except msgspec.ValidationError as error:
            may_have_aliases = KINDS[kind] is ModelCall
            if not (may_have_aliases or "unknown field" in str(error) or "required field" in str(error)):
                raise
    return decoder.decode(msgspec.json.encode(_tidied(document, KINDS[kind], ignored, "", has_nul)))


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
    # Half a character fares as a NUL does.
    return without_non_finite(without_half_pairs(document, b"\\u0000"))


def _tidied(document: bytes | Raw, part: type[Part], ignored: set[str], path: str, has_nul: bool) -> Any:
    """The object under its fields' own names, less unknown fields, with each NUL replaced."""
    try:
        sent: dict[str, Any] = _FIELDS.decode(document)
    except msgspec.ValidationError:
        return Raw(document)
    if part is ModelCall:
        for alias in CALL_ALIASES.keys() & sent.keys():
            if sent.get(CALL_ALIASES[alias], _NULL) == _NULL:
                sent[CALL_ALIASES[alias]] = sent.pop(alias)
    known, lists = _fields_of(part)
    for name in list(filterfalse(known.__contains__, sent)):
        del sent[name]
        if len(ignored) < MAX_IGNORED_FIELDS:
            ignored.add(name[:MAX_NAME_LENGTH])
    if has_nul:
        sent |= {name: _without_nul(value, f"{path}.{name}") for name, value in sent.items() if name not in lists}
    for name, nested in lists.items():
        if name in sent and bytes(sent[name]).startswith(b"[") and (has_nul or not _is_tidy(sent[name], nested)):
            items = enumerate(_elements(sent[name]))
            sent[name] = [_tidied(item, nested, ignored, f"{path}.{name}[{n}]", has_nul) for n, item in items]
    return sent


def _is_tidy(array: Raw, part: type[Part]) -> bool:
    """Trying is several times faster than tidying, and unknown fields are mostly at a record's top."""
    try:
        _list_decoder(part).decode(array)
    except msgspec.ValidationError:
        return False
    return True


@cache
def _list_decoder(part: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(list[part], strict=False)


def _without_nul(value: Raw, path: str) -> Raw:
    sent = bytes(value)
    if b"\\u0000" not in sent:
        return value
    replaced = without_nuls(sent)
    if replaced != sent and path.endswith(("_id", ".release")):
        raise msgspec.ValidationError(f"an id cannot hold a NUL or half a character - at `${path}`")
    return Raw(replaced)


@cache
def _fields_of(part: type[Part]) -> tuple[frozenset[str], dict[str, Any]]:
    """The fields' names, and the type of the elements of each that is a list of objects."""
    lists = {}
    for field in msgspec.structs.fields(part):
        described = inspect.type_info(field.type)
        for option in getattr(described, "types", [described]):
            if isinstance(option, inspect.ListType) and isinstance(option.item_type, inspect.StructType):
                lists[field.name] = option.item_type.cls
    return frozenset(part.__struct_fields__), lists


def _explain(message: str) -> tuple[str, str]:
    """Split msgspec's message into the field's path and the reason."""
    parts = _ERROR.fullmatch(message)
    assert parts is not None  # every group is optional
    field, reason = parts["field"], parts["reason"]
    if missing := _MISSING.fullmatch(reason):
        field, reason = missing[1], "is required"
    return ".".join(filter(None, [parts["path"], field])), reason[:300]
