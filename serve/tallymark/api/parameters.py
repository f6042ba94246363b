"""Query parameters, and the values that each set binds in the dbt project's queries."""

from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal

import msgspec
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from tallymark.errors import InvalidError
from tallymark.records.fields import MAX_NAME_LENGTH, parse_instant
from tallymark.records.sessions import CheckResult, RuleStatus, SessionStatus

LONGEST_WINDOW = timedelta(days=366)
WINDOW_DAYS = {"24h": 1, "7d": 7, "30d": 30, "90d": 90, "365d": 365}

Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")]
Names = Annotated[list[Name], Field(max_length=100)]
_TIME = "ISO 8601 or Unix time. A bare date is that UTC day's {} instant"


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")

    def bound(self) -> dict[str, Any]:
        return {name: None if value == [] else value for name, value in self} | {"today": datetime.now(UTC).date()}


class _Span(Parameters):
    start: str | None = Field(None, description=_TIME.format("first"))
    end: str | None = Field(None, description=_TIME.format("last") + ". Default: now")

    def length(self) -> timedelta:
        raise NotImplementedError

    def bound(self) -> dict[str, Any]:
        end, is_whole_day = _instant("end", self.end, time.max) if self.end else (datetime.now(UTC), False)
        if self.start:
            start, _ = _instant("start", self.start, time.min)
        else:
            start = end - self.length() + is_whole_day * timedelta.resolution
        if start > end:
            raise InvalidError("start: it is after end")
        if end - start > LONGEST_WINDOW:
            raise InvalidError(f"start: a window is at most {LONGEST_WINDOW.days} days")
        return super().bound() | {"start": start, "end": end}


class Window(_Span):
    window: Literal["24h", "7d", "30d", "90d", "365d"] = Field("7d", description="Back from `end`, if no `start`")

    def length(self) -> timedelta:
        return timedelta(days=WINDOW_DAYS[self.window])


class CostWindow(_Span):
    days: int = Field(7, ge=1, le=90, description="Back from `end`, if no `start`")

    def length(self) -> timedelta:
        return timedelta(days=self.days)


class OptionalWorkspace(Parameters):
    workspace: Name | None = Field(None, description="Default: the token's")


class AdminCostWindow(CostWindow, OptionalWorkspace):
    pass


class Filters(Window):
    agent: Name | None = None
    release: Names = []
    channel: Name | None = None
    test: Name | None = None
    procedure: Name | None = None


class ReleasePair(Filters):
    a: Name | None = Field(None, description="Default: the last release before `b`")
    b: Name | None = Field(None, description="Default: the last release")


class VersionChoice(Filters):
    v: Names = Field([], description="Versions to compare, by id or letter, the baseline first")
    split: str | None = Field(
        None,
        pattern=r"^[0-9]{1,9}(\.[0-9]{1,9})?(,[0-9]{1,9}(\.[0-9]{1,9})?){0,99}$",
        description="The test's intended weights, such as 1,1,1, in the order of each config's first letter",
    )

    def bound(self) -> dict[str, Any]:
        weights = [Decimal(weight) for weight in self.split.split(",")] if self.split else None
        if weights and not (all(weights) and self.test):
            raise InvalidError("split: it needs a `test`, and weights above 0")
        return super().bound() | {"split": weights}


class Estimate(Window):
    model: list[Annotated[str, Field(max_length=2 * MAX_NAME_LENGTH + 1, pattern=r"^[^:\x00]+:[^\x00]+$")]] = Field(
        [], max_length=100, description="purpose:model. Default: the workspace's roles"
    )

    def bound(self) -> dict[str, Any]:
        models = dict(choice.split(":", 1) for choice in self.model)
        if len(models) < len(set(self.model)):
            raise InvalidError("model: a purpose is given two models")
        return super().bound() | {"models": msgspec.json.encode(models).decode() if models else None}


class _Page(Parameters):
    limit: int = Field(50, ge=1, le=1000)
    cursor: str | None = Field(None, max_length=4096, description="The last page's `next_cursor`")

    def bound(self) -> dict[str, Any]:
        if not self.cursor:
            return super().bound()
        try:
            at, after = bytes.fromhex(self.cursor).decode().replace("\0", "").split(" ", 1)
            return super().bound() | {"cursor_at": parse_instant(at), "cursor_id": after}
        except ValueError:
            raise InvalidError("cursor: it is not a page's next_cursor") from None


class SessionSearch(_Page, Filters):
    status: list[Literal[SessionStatus, "unrated"]] = []
    outcome: list[CheckResult] = []
    rule: Names = Field([], description="Any wording's rule_id: sessions with a result for its lineage")
    rule_status: list[RuleStatus] = []
    failure_mode: Name | None = None
    suppressed: Literal["true"] | None = Field(None, description="Look among suppressed findings instead")
    version: Name | None = Field(None, description="A version's id or letter")


class CallSearch(_Page, Window):
    purpose: Name | None = None
    model: Name | None = None
    input_hash: Name | None = None
    session_id: Name | None = None


def _instant(name: str, text: str, time_of_day: time) -> tuple[datetime, bool]:
    """The instant, and whether it was given as a bare date."""
    try:
        instant = parse_instant(text)
    except ValueError as error:
        raise InvalidError(f"{name}: {error}") from None
    if text in (instant.date().isoformat(), instant.strftime("%Y%m%d")):
        return datetime.combine(instant.date(), time_of_day, UTC), True
    return instant, False
