"""The window, filters and paging that endpoints share, and what they bind. An endpoint's own are in its YAML."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from pydantic import BaseModel, ConfigDict, Field, Json, StringConstraints, field_validator, model_validator

from tallymark.errors import InvalidError
from tallymark.storage.records.fields import MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES, MAX_NAME_LENGTH, parse_instant
from tallymark.storage.records.zones import zone_name

ATTRIBUTE = "attr."
MOST_VALUES = 100
CALL_ORDERS = (
    *("called_at", "cost_usd", "cost_gap_usd", "latency_ms"),
    *("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"),
)

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")]
Names = Annotated[list[Name], Field(max_length=MOST_VALUES)]
WindowName = Literal["24h", "7d", "30d", "90d", "365d", "this_month", "last_month"]
_WEIGHT = re.compile(r"[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9}")
_TIME = "ISO 8601 or Unix time. A bare date is that day's {} instant"


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")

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


class _Ending(Parameters):
    """The model `request` works the window out, since it can depend on the workspace's time zone."""

    end: str | None = Field(None, description=_TIME.format("last") + ". Default: now")
    tz: Name | None = Field(None, description="An IANA time zone. Default: the workspace's")

    def bound(self) -> dict[str, Any]:
        checked = {}
        for name, check in (("start", _date_or_instant), ("end", _date_or_instant), ("tz", zone_name)):
            try:
                checked[name] = check(text) if (text := getattr(self, name, None)) else None
            except ValueError as error:
                raise InvalidError(f"{name}: {error}") from None
        return super().bound() | checked


class Month(_Ending):
    def bound(self) -> dict[str, Any]:
        return super().bound() | {"window": "this_month"}


class _Scope(_Ending):
    start: str | None = Field(None, description=_TIME.format("first"))
    agent: Name | None = Field(None, description="Any attribute filters too, as `attr.NAME=VALUE`")
    release: Names = []
    channel: Name | None = None
    test: Name | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_attributes(cls, sent: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in sent.items() if not name.startswith(ATTRIBUTE)}


class Window(_Scope):
    window: WindowName = Field("7d", description="Back from `end`, if no `start`")


class _CallFilters(Parameters):
    purpose: Name | None = None
    provider: Name | None = None


class SpendFilters(_CallFilters, Window):
    model: Name | None = None


class CostWindow(_CallFilters, _Scope):
    model: Name | None = None
    days: int = Field(7, ge=1, le=90, description="Back from `end`, if no `start`")

    def bound(self) -> dict[str, Any]:
        return super().bound() | {"window": f"{self.days}d"}


class OptionalWorkspace(Parameters):
    workspace: Name | None = Field(None, description="Default: the token's")


class AdminCostWindow(CostWindow, OptionalWorkspace):
    pass


class Filters(Window):
    procedure: Name | None = None


class AllFilters(Filters, SpendFilters):
    pass


class _Breakdown(Parameters):
    dimensions: ClassVar[tuple[str, ...]] = ("agent", "release", "channel", "test", "version", "day", "week", "month")

    by: list[Name] = Field(min_length=1, max_length=2, description="A dimension, a time, or `attr.NAME`")
    order: Name | None = Field(
        None, description="A metric, such as `pass_rate` or `prior_calls`; `-` first for falling"
    )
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


class KeyPage(Filters):
    cursor: str | None = Field(None, max_length=4096, description="The last page's `next_cursor`")

    def bound(self) -> dict[str, Any]:
        try:
            after = bytes.fromhex(self.cursor or "").decode().replace("\0", "")
        except ValueError:
            raise InvalidError("cursor: it is not a page's next_cursor") from None
        return super().bound() | {"cursor_id": after or None}


class VersionChoice(KeyPage):
    split: str | None = Field(
        None,
        max_length=2000,
        description="The test's intended weights, such as 50,50 or 1:2:1, in the order of each config's first letter",
    )

    def bound(self) -> dict[str, Any]:
        if self.split is None:
            return super().bound()
        parts = re.split(r"\s*[,:;/]\s*|\s+", self.split.replace("%", " ").strip())
        if len(parts) > MOST_VALUES or not all(_WEIGHT.fullmatch(part) and Decimal(part) for part in parts):
            raise InvalidError("split: expected weights above 0, such as 50,50 or 1:2:1")
        if not self.test:
            raise InvalidError("split: it needs a `test`")
        return super().bound() | {"split": [Decimal(part) for part in parts]}


class Estimate(_CallFilters, Window):
    model: list[Annotated[str, Field(max_length=2 * MAX_NAME_LENGTH + 1, pattern=r"^[^:\x00]+:[^\x00]+$")]] = Field(
        [], max_length=100, description="purpose:model. Default: the workspace's roles"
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


class _Page(Parameters):
    cursor: str | None = Field(None, max_length=4096, description="The last page's `next_cursor`")

    def bound(self) -> dict[str, Any]:
        if not self.cursor:
            return super().bound()
        try:
            at, after = bytes.fromhex(self.cursor).decode().replace("\0", "").split(" ", 1)
            return super().bound() | {"cursor_at": parse_instant(at), "cursor_id": after}
        except ValueError:
            raise InvalidError("cursor: it is not a page's next_cursor") from None


class Slice(Parameters):
    offset: int = Field(0, ge=0, le=10**9, description="The last page's `next_offset`")

    @field_validator("offset", mode="before")
    @classmethod
    def _is_in_digits(cls, offset: object) -> object:
        if not str(offset).isdecimal():
            raise ValueError("expected a whole number, in digits")
        return offset


class FilteredSlice(Slice, Filters):
    pass


class SessionSearch(_Page, Filters):
    pass


class CallSearch(_Page, SpendFilters):
    order: Annotated[str, Field(pattern=f"^-?({'|'.join(CALL_ORDERS)})$")] | None = Field(
        None, description="A figure to sort by, `-` first for falling. It reads the whole window, and pages by `offset`"
    )
    offset: int = Field(0, ge=0, le=10**9, description="The last page's `next_offset`")

    def bound(self) -> dict[str, Any]:
        if self.cursor if self.order else self.offset:
            raise InvalidError("order: a sorted list is paged by `offset`, and any other by `cursor`")
        return super().bound()


def _date_or_instant(text: str) -> str:
    instant = parse_instant(text)
    is_date = text in (instant.date().isoformat(), instant.strftime("%Y%m%d"))
    return instant.date().isoformat() if is_date else instant.isoformat()


def _attribute(parameter: str, sent: str) -> str:
    name = sent.removeprefix(ATTRIBUTE)
    if not 0 < len(name) <= MAX_ATTRIBUTE_NAME_LENGTH or "\0" in name:
        raise InvalidError(f"{parameter[:80]}: an attribute's name is 1 to {MAX_ATTRIBUTE_NAME_LENGTH} characters")
    return name
