"""Ids and names that would silently become other ids and names: `4.0` for `4`, or `REFUND` beside `refund`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from tallymark.sources.importer.job import AmbiguousError
from tallymark.sources.importer.words import NULLS, plain_spaces

_IDS = ("session_id", "call_id", "case_id", "release")
_NAMES = ("procedure_id", "rule_id", "text", "agent", "release", "channel", "test", "purpose", "failure_mode")
_WHOLE = re.compile(r"\d+(\.0)?")
_NAMES_REMEMBERED = 100_000
_IF_MEANT = "correct the file, or give --verbatim if that is meant"


class Names:
    """`texts` gives all that the file has in a field."""

    def __init__(self, texts: Callable[[str], Iterator[str]]) -> None:
        self._texts = texts
        self._spellings: dict[tuple[str, str], str] = {}
        self._is_all_whole = cache(self._scan_for_whole)

    def reader(self, field: str, as_text: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return partial(self._read, field, as_text)

    def _read(self, field: str, as_text: Callable[[Any], Any], value: Any) -> Any:
        text = as_text(plain_spaces(value) if isinstance(value, str) else value)
        if not isinstance(text, str):
            return text
        if field in _IDS:
            if text in NULLS:
                return None
            # Beside 4.1 it is a version number.
            if text.endswith(".0") and _WHOLE.fullmatch(text) and self._is_all_whole(field):
                raise AmbiguousError(f"is not {text[:-2]}, though pandas writes {text[:-2]} that way: {_IF_MEANT}")
        if field in _NAMES and len(self._spellings) < _NAMES_REMEMBERED:
            first = self._spellings.setdefault((field, _loosely(text)), text)
            if first != text:
                raise AmbiguousError(f"would count apart from {first!r:.80} in an earlier row: {_IF_MEANT}")
        return text

    def _scan_for_whole(self, field: str) -> bool:
        texts = (text.strip() for text in self._texts(field))
        return all(_WHOLE.fullmatch(text) for text in texts if text and text not in NULLS)


def _loosely(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
