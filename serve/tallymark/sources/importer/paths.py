"""Paths into JSON: JMESPath, and plain dotted names that need no quotes."""

import json
import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from functools import cache
from typing import Any

import jmespath
from jmespath import functions
from jmespath.exceptions import JMESPathError

from tallymark.errors import InvalidError

# The keys on the way to a value. A list on the way adds none.
Steps = tuple[str, ...]
# The key under which a nested row sees the object that holds it.
PARENT = "_parent"

_PLAIN = re.compile(r"""([^\[\]|(){}*?&!<>=`'",]|\[\d+\])+""")
_CHAINS = ("subexpression", "index_expression", "projection", "filter_projection", "pipe", "flatten")
_ITEMS_SEARCHED = 20


class _Functions(functions.Functions):
    @functions.signature({"types": ["array", "null"]})
    def _func_sum(self, arg: Collection[Any] | None) -> Any:
        """Fractions are exact decimals here, which the library's own `sum` refuses."""
        numbers = [number for number in arg or () if number is not None]
        if not all(isinstance(number, int | Decimal) for number in numbers):
            raise JMESPathError("sum() takes numbers")
        return sum(numbers) if numbers else None


_OPTIONS = jmespath.Options(custom_functions=_Functions())


class JsonPath:
    def __init__(self, text: str) -> None:
        self.text = text
        try:
            self._expressions = [jmespath.compile(each) for each in _spellings(text)]
        except (JMESPathError, RecursionError):
            raise InvalidError(f"{text!r} is neither a column, a dotted path nor JMESPath") from None
        self.reads = {steps for each in self._expressions for steps in _ends(each.parsed, [()])}

    def search(self, document: Any) -> Any:
        try:
            found = (each.search(document, _OPTIONS) for each in self._expressions)
            return next((value for value in found if value is not None), None)
        except (JMESPathError, TypeError) as error:
            raise ValueError(f"{self.text}: {error!s:.200}") from None


json_path = cache(JsonPath)


def terms(text: str) -> list[str]:
    """The parts of `a + b`."""
    parts = [term.strip() for term in text.split("+")]
    return parts if all(parts) and not re.search("['\"`]", text) else [text]


@cache
def levels(path: str) -> tuple[JsonPath, ...]:
    """The arrays that `--rows` goes through, such as `data` and `results` in `data[].results`."""
    return tuple(map(json_path, [path] if re.search(r"""[("'`|{]""", path) else re.split(r"\[\*?\]\.", path)))


def nested_rows(document: Any, arrays: tuple[JsonPath, ...]) -> Iterator[Any]:
    """The items of the innermost array. Each knows the object that holds it."""
    found = arrays[0].search(document)
    parent = _holder(document, re.sub(r"\[\*?\]$", "", arrays[0].text))
    for item in found if isinstance(found, list) else [] if found is None else [found]:
        row = item | {PARENT: parent} if isinstance(item, dict) else item
        yield from nested_rows(row, arrays[1:]) if arrays[1:] else [row]


def _holder(document: Any, path: str) -> Any:
    """The object that holds the last key of a plain path. It knows its own holder in turn."""
    if not (_PLAIN.fullmatch(path) and (outer := path.rpartition(".")[0])):
        return document
    found, around = json_path(outer).search(document), _holder(document, outer)
    return found | {PARENT: around} if isinstance(found, dict) else around


def unread(value: Any, reads: Collection[Steps], at: Steps = ()) -> Iterator[str]:
    """The names in a value that no path reads. Of an object that none enters, just its own name."""
    if isinstance(value, list):
        for item in value[:_ITEMS_SEARCHED]:
            yield from unread(item, reads, at)
    elif isinstance(value, dict):
        entered = {steps[len(at)] for steps in reads if len(steps) > len(at) and steps[: len(at)] == at}
        for key, item in value.items():
            if (*at, key) in reads or key == PARENT or item in (None, "", [], {}):
                continue
            yield from unread(item, reads, (*at, key)) if key in entered else [".".join((*at, key))]


def _spellings(text: str) -> list[str]:
    """A plain path as JMESPath. Its last steps may also be one key that holds dots, as `gen_ai.model` does."""
    if not _PLAIN.fullmatch(text):
        return [text]
    steps = re.split(r"[.\[]", text.replace("]", ""))
    as_jmespath = [f"[{step}]" if step.isdecimal() else f".{json.dumps(step)}" for step in steps]
    joined = [f"@{''.join(as_jmespath[:n])}.{json.dumps('.'.join(steps[n:]))}" for n in reversed(range(len(steps)))]
    return list(dict.fromkeys([f"@{''.join(as_jmespath)}", *joined]))


def _ends(node: Any, starts: list[Steps]) -> list[Steps]:
    """Where an expression's syntax tree arrives from these starts."""
    children = [child for child in node["children"] if isinstance(child, dict)]
    if node["type"] == "field":
        return [(*start, node["value"]) for start in starts]
    if node["type"] == "literal":
        return []
    if node["type"] == "value_projection":
        return _ends(children[0], starts)
    if node["type"] in _CHAINS:
        for child in children[:2] if node["type"] == "filter_projection" else children:
            starts = _ends(child, starts)
        return starts
    return [end for child in children for end in _ends(child, starts)] if children else starts
