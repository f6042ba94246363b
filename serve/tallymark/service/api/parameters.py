"""Which parameters each kind of endpoint takes, and what they bind. They are declared in the dbt project."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec
from pydantic import BaseModel, BeforeValidator, Field, Json, create_model, field_validator, model_validator

from tallymark.errors import InvalidError
from tallymark.settings import BUNDLED_VARS
from tallymark.storage.live import Model, Parameter
from tallymark.storage.records.fields import MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES, MAX_NAME_LENGTH, parse_instant
from tallymark.storage.records.settings import zone_name

ATTRIBUTE = "attr."
MOST_VALUES = 100
CALL_ORDERS = (
    *("called_at", "cost_usd", "cost_gap_usd", "latency_ms"),
    *("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"),
)

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")]
_WEIGHT = re.compile(r"[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9}")
_SHARED = BUNDLED_VARS["shared_parameters"]
_TYPES: dict[str, Any] = {
    "text": Name,
    "int": Annotated[int, Field(ge=-(2**31), lt=2**31)],
    "numeric": Annotated[Decimal, Field(max_digits=40, decimal_places=20)],
    "boolean": bool,
    "date": date,
    "timestamptz": Annotated[datetime, BeforeValidator(lambda text: parse_instant(str(text)))],
}


class Parameters(BaseModel, extra="forbid"):
    def bound(self) -> dict[str, Any]:
        now = datetime.now(UTC)
        return {name: None if value == [] else value for name, value in self} | {"now": now, "today": now.date()}

    def bound_attributes(self, sent: Mapping[str, list[str]]) -> dict[str, Any]:
        """`sent` is the whole query string, since `attr.NAME` has no field of its own."""
        asked = {_attribute(name, name): values for name, values in sent.items() if name.startswith(ATTRIBUTE)}
        if len(asked) > MAX_ATTRIBUTES:
            raise InvalidError(f"attr: at most {MAX_ATTRIBUTES} attributes")
        for name, values in asked.items():
            if len(values) > MOST_VALUES or not all(0 < len(v) <= MAX_NAME_LENGTH and "\0" not in v for v in values):
                raise InvalidError(f"attr.{name}: at most {MOST_VALUES} values, of 1 to {MAX_NAME_LENGTH} characters")
        return {"attributes": msgspec.json.encode(asked).decode() if asked else None}


_Kind = TypeVar("_Kind", bound=Parameters)


def with_declared(kind: type[_Kind], declared: Mapping[str, Parameter]) -> type[_Kind]:
    fields: dict[str, Any] = {name: _field(parameter) for name, parameter in declared.items()}
    return create_model(kind.__name__, __base__=kind, **fields)


def parameters_of(shared: type[Parameters], model: Model) -> type[Parameters]:
    """With those that the endpoint declares in its YAML."""
    return _cached(shared, msgspec.json.encode(model.parameters))


@lru_cache(maxsize=256)
def _cached(shared: type[Parameters], declared: bytes) -> type[Parameters]:
    return with_declared(shared, msgspec.json.decode(declared, type=dict[str, Parameter]))


def _field(parameter: Parameter) -> tuple[Any, Any]:
    kind: Any = Literal[parameter.values] if parameter.values else _TYPES[parameter.type.removesuffix("[]")]
    if parameter.min is not None or parameter.max is not None:
        kind = Annotated[int if parameter.type.startswith("int") else kind, Field(ge=parameter.min, le=parameter.max)]
    default = parameter.default
    if parameter.type.endswith("[]"):
        kind, default = Annotated[list[kind], Field(max_length=MOST_VALUES)], default or []
    elif default is None and not parameter.required:
        kind |= None
    return kind, Field(... if parameter.required else default, description=parameter.description, validate_default=True)


def _taking(*shared: str) -> Callable[[type[_Kind]], type[_Kind]]:
    return lambda kind: with_declared(kind, {name: msgspec.convert(_SHARED[name], Parameter) for name in shared})


@_taking("end", "tz")
class _Ending(Parameters):
    """The model `request` works the window out, since it can depend on the workspace's time zone."""

    @field_validator("start", "end", mode="before", check_fields=False)
    @classmethod
    def _unless_empty(cls, text: str | None) -> str | None:
        return text or None

    def bound(self) -> dict[str, Any]:
        values = super().bound()
        for name, check in (("start", _date_or_instant), ("end", _date_or_instant), ("tz", zone_name)):
            try:
                values[name] = values.get(name) and check(values[name])
            except ValueError as error:
                raise InvalidError(f"{name}: {error}") from None
        return values


class Month(_Ending):
    def bound(self) -> dict[str, Any]:
        return super().bound() | {"window": "this_month"}


@_taking("start", "agent", "release", "channel", "test")
class _Scope(_Ending):
    @model_validator(mode="before")
    @classmethod
    def _without_attributes(cls, sent: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in sent.items() if not name.startswith(ATTRIBUTE)}


Window = _taking("window")(_Scope)


@_taking("window", "procedure")
class Filters(_Scope):
    pass


@_taking("window", "purpose", "provider", "model")
class SpendFilters(_Scope):
    pass


class AllFilters(Filters, SpendFilters):
    pass


@_taking("purpose", "provider", "model")
class CostWindow(_Scope):
    days: int = Field(7, ge=1, le=90, description="Back from `end`, if no `start`")

    def bound(self) -> dict[str, Any]:
        return super().bound() | {"window": f"{self.days}d"}


class OptionalWorkspace(Parameters):
    workspace: Name | None = Field(None, description="Default: the token's")


class AdminCostWindow(CostWindow, OptionalWorkspace):
    pass


@_taking("order")
class _Breakdown(Parameters):
    dimensions: ClassVar[tuple[str, ...]] = ("agent", "release", "channel", "test", "version", "day", "week", "month")

    by: list[Name] = Field(min_length=1, max_length=2, description="A dimension, a time, or `attr.NAME`")
    offset: int | None = Field(
        None, ge=0, le=10**9, description="With this or `order`, `limit` cuts a page of all rows, and `others` is null"
    )

    def bound(self) -> dict[str, Any]:
        for by in self.by:
            if not (by in self.dimensions or (by.startswith(ATTRIBUTE) and _attribute("by", by))):
                raise InvalidError(f"by: {by!r} is not one of {', '.join(self.dimensions)} or attr.NAME")
        if len(set(self.by)) < len(self.by):
            raise InvalidError(f"by: {self.by[0]!r} is given twice")
        return super().bound() | dict(zip(("by", "then_by"), self.by, strict=False))


class QualityBreakdown(_Breakdown, Filters):
    dimensions = (*_Breakdown.dimensions, "procedure")


class SpendBreakdown(_Breakdown, SpendFilters):
    dimensions = (*_Breakdown.dimensions, "purpose", "model", "provider")


class _Page(Parameters):
    """A cursor is the last row's id in hexadecimal; with its time before that, in a list by time."""

    is_by_time: ClassVar[bool] = True

    cursor: str | None = Field(None, max_length=4096, description="The last page's `next_cursor`")

    def bound(self) -> dict[str, Any]:
        values = super().bound()
        try:
            after = bytes.fromhex(self.cursor or "").decode().replace("\0", "")
            if self.cursor and self.is_by_time:
                at, after = after.split(" ", 1)
                values["cursor_at"] = parse_instant(at)
        except ValueError:
            raise InvalidError("cursor: it is not a page's next_cursor") from None
        return values | {"cursor_id": after or None}


class KeyPage(_Page, Filters):
    is_by_time = False


class VersionChoice(KeyPage):
    split: str | None = Field(
        None,
        max_length=2000,
        description="The test's intended weights, such as 50,50 or 1:2:1, in the order of each config's first letter",
    )

    def bound(self) -> dict[str, Any]:
        values = super().bound()
        if self.split is None:
            return values
        parts = re.split(r"\s*[,:;/]\s*|\s+", self.split.replace("%", " ").strip())
        if len(parts) > MOST_VALUES or not all(_WEIGHT.fullmatch(part) and Decimal(part) for part in parts):
            raise InvalidError("split: expected weights above 0, such as 50,50 or 1:2:1")
        if not values["test"]:
            raise InvalidError("split: it needs a `test`")
        return values | {"split": [Decimal(part) for part in parts]}


@_taking("window", "purpose", "provider")
class Estimate(_Scope):
    model: list[Annotated[str, Field(max_length=2 * MAX_NAME_LENGTH + 1, pattern=r"^[^:\x00]+:[^\x00]+$")]] = Field(
        [], max_length=MOST_VALUES, description="purpose:model. Default: the workspace's roles"
    )
    models: Json[Annotated[dict[Name, Name], Field(max_length=MOST_VALUES)]] | None = Field(
        None, description="The same as a JSON object by purpose, which may hold a colon. `{}` chooses nothing"
    )

    def bound(self) -> dict[str, Any]:
        choices = {*(tuple(choice.split(":", 1)) for choice in self.model), *(self.models or {}).items()}
        models = {purpose: model.strip() for purpose, model in choices}
        if len(models) < len(choices):
            raise InvalidError("model: a purpose is given two models")
        chosen = msgspec.json.encode(models).decode() if models or self.models is not None else None
        return super().bound() | {"model": None, "models": chosen}


@_taking("offset")
class Slice(Parameters):
    @field_validator("offset", mode="before", check_fields=False)
    @classmethod
    def _is_in_digits(cls, offset: object) -> object:
        if not str(offset).isdecimal():
            raise ValueError("expected a whole number, in digits")
        return offset


class FilteredSlice(Slice, Filters):
    pass


class SessionSearch(_Page, Filters):
    pass


class CallSearch(_Page, Slice, SpendFilters):
    order: Annotated[str, Field(pattern=f"^-?({'|'.join(CALL_ORDERS)})$")] | None = Field(
        None, description="A figure to sort by, `-` first for falling. It reads the whole window, and pages by `offset`"
    )

    def bound(self) -> dict[str, Any]:
        values = super().bound()
        if self.cursor if self.order else values["offset"]:
            raise InvalidError("order: a sorted list is paged by `offset`, and any other by `cursor`")
        return values


def _date_or_instant(text: str) -> str:
    instant = parse_instant(text)
    is_date = text in (instant.date().isoformat(), instant.strftime("%Y%m%d"))
    return instant.date().isoformat() if is_date else instant.isoformat()


def _attribute(parameter: str, sent: str) -> str:
    name = sent.removeprefix(ATTRIBUTE)
    if not 0 < len(name) <= MAX_ATTRIBUTE_NAME_LENGTH or "\0" in name:
        raise InvalidError(f"{parameter[:80]}: an attribute's name is 1 to {MAX_ATTRIBUTE_NAME_LENGTH} characters")
    return name
