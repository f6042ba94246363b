"""From Python values to the bodies, paths and queries of requests."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any
from urllib.parse import quote

import msgspec

from tallymark.errors import InvalidError

Sendable = Mapping[str, Any] | msgspec.Struct | bytes

REQUEST_RECORDS = 10_000
# Well under the service's limit, which a proxy in between may have lowered.
REQUEST_BYTES = 4 * 2**20


def _plain(value: Any) -> Any:
    """What msgspec does not take by itself: subclasses of time and text, other mappings, and NumPy's numbers."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")


encode_record = msgspec.json.Encoder(enc_hook=_plain, decimal_format="number").encode


def batches(records: Iterable[Sendable]) -> Iterator[list[bytes]]:
    """The records as JSON, in lists that each fit a request."""
    batch: list[bytes] = []
    size = 0
    for position, record in enumerate(records, 1):
        try:
            document = record if isinstance(record, bytes) else encode_record(record)
        except (TypeError, ValueError) as error:
            raise InvalidError(f"record {position}: {error}") from None
        if batch and (len(batch) == REQUEST_RECORDS or size + len(document) > REQUEST_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += len(document)
    if batch:
        yield batch


def path_segment(name: object) -> str:
    if name == "":
        raise InvalidError("a name or id cannot be empty")
    # Dots too, or an id of ".." would be read as a step up.
    return quote(str(name), safe="").replace(".", "%2E")


def query(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Leaves out None, and turns `attr={"plan": "pro"}` into `attr.plan`."""
    flat = {name: value for name, value in parameters.items() if name != "attr"}
    flat |= {f"attr.{name}": value for name, value in (parameters.get("attr") or {}).items()}
    return {name: msgspec.to_builtins(value, enc_hook=_plain) for name, value in flat.items() if value is not None}
