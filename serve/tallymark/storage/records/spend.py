"""Model calls, prices and model roles."""

import math
from collections.abc import Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta

from tallymark.storage.records.fields import (
    MAX_TOKENS,
    Count,
    FieldError,
    Id,
    Instant,
    Key,
    Name,
    Part,
    Record,
    check_amount,
    check_unique,
    checked_attributes,
    require,
)
from tallymark.usage.units import TOKEN_FIELDS, oversized_parts, with_wholes

# The column names of an `invocation_log` table, and the fields they stand for.
CALL_ALIASES = {
    "id": "call_id",
    "timestamp": "called_at",
    "task_type": "purpose",
    "model_actual": "model",
    "tokens_in": "input_tokens",
    "tokens_out": "output_tokens",
}

# Seconds of audio need not be whole.
Quantity = Count | Annotated[float, Meta(ge=0, le=1e15)]


def folded(model: str) -> str:
    """Lower case as the price match has it: PostgreSQL's "C" collation changes only A to Z."""
    return model.encode().lower().decode()


def named_tier(service_tier: str | None) -> str | None:
    """A service tier in lower case, or None for the standard one. Vertex AI puts `on_demand_` before its tiers."""
    tier = (service_tier or "").strip().lower().removeprefix("on_demand").removeprefix("_")
    return None if tier in ("", "auto", "default", "none", "standard", "standard_only") else tier


def check_extra_units(field: str, by_unit: Mapping[str, object]) -> None:
    for unit in TOKEN_FIELDS:
        if unit in by_unit:
            raise FieldError(field, f"{unit} is no extra: the record has a field for it")


class ModelCall(Record):
    KEY = ("call_id",)
    call_id: Key
    called_at: Instant
    model: Name | None = None
    purpose: Name | None = None
    session_id: Key | None = None
    input_tokens: Count | None = None
    output_tokens: Count | None = None
    cache_read_tokens: Count | None = None
    cache_write_tokens: Count | None = None
    cost_usd: Decimal | None = None
    input_hash: Name | None = None
    quality_score: Decimal | None = None
    is_shadow: bool | None = None
    latency_ms: Annotated[float, Meta(ge=0, le=1e12)] | None = None
    provider: Name | None = None
    service_tier: Name | None = None
    extra_usage: Annotated[dict[Id, Quantity], Meta(max_length=64)] | None = None
    is_aggregate: bool | None = None
    requests: Count | None = None
    error: Name | None = None
    attributes: dict[str, Any] | None = None
    covers_until: Instant | None = None
    import_hash: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None

    def __post_init__(self) -> None:
        require("call_id", self.call_id)
        check_amount("cost_usd", self.cost_usd)
        check_amount("quality_score", self.quality_score, most=1)
        self.attributes = checked_attributes(self.attributes)
        if self.service_tier is not None:
            self.service_tier = named_tier(self.service_tier)
        if self.extra_usage:
            self._complete_usage(self.extra_usage)
        if self.is_aggregate or self.covers_until or self.requests:
            self._complete_period()
        tokens_in = self.input_tokens or 0
        if not self.is_aggregate and max(tokens_in, self.output_tokens or 0) > MAX_TOKENS:
            reason = f"more than {MAX_TOKENS:,} in one call; a row that stands for many requests sets is_aggregate"
            raise FieldError("input_tokens" if tokens_in > MAX_TOKENS else "output_tokens", reason)
        if (self.cache_read_tokens or 0) + (self.cache_write_tokens or 0) > tokens_in:
            reason = "cache_read_tokens and cache_write_tokens exceed input_tokens, which must include them"
            raise FieldError("cache_read_tokens" if self.cache_read_tokens else "cache_write_tokens", reason)

    def _complete_period(self) -> None:
        """A sum at midnight is that day's, unless it is a session's."""
        if self.covers_until and self.covers_until <= self.called_at:
            raise FieldError("covers_until", "is not after called_at")
        if self.covers_until or (self.requests or 0) > 1:
            self.is_aggregate = True
        if self.is_aggregate and self.requests != 0 and not self.session_id and self.called_at.time() == time():
            self.covers_until = self.covers_until or self.called_at + timedelta(days=1)

    def _complete_usage(self, extra_usage: Mapping[str, float]) -> None:
        """A part is priced by what it adds to its whole's price, so the whole must be there, and include it."""
        check_extra_units("extra_usage", extra_usage)
        tokens = {unit: count for unit in TOKEN_FIELDS if (count := getattr(self, unit)) is not None}
        counts = with_wholes({**tokens, **extra_usage})
        for part, whole in oversized_parts(counts).items():
            if part in extra_usage:
                raise FieldError("extra_usage", f"{part} exceeds {whole}, which must include it")
        for unit in TOKEN_FIELDS:
            if (count := counts.pop(unit, None)) or unit in tokens:
                setattr(self, unit, math.ceil(count or 0))
        self.extra_usage = {unit: count for unit, count in counts.items() if count} or None


class Rates(Part):
    """USD per million tokens."""

    input: Decimal | None = None
    output: Decimal | None = None
    cache_read: Decimal | None = None
    cache_write: Decimal | None = None

    def __post_init__(self) -> None:
        for field in Rates.__struct_fields__:
            check_amount(field, getattr(self, field))


class Tier(Rates, kw_only=True):
    above: Annotated[int, Meta(ge=0, le=MAX_TOKENS)]


class Price(Record):
    KEY = ("model", "effective_from", "service_tier")
    model: Id
    input: Decimal
    output: Decimal
    cache_read: Decimal | None = None
    cache_write: Decimal | None = None
    effective_from: date | None = None
    tiers: Annotated[list[Tier], Meta(max_length=100)] | None = None
    service_tier: Name | None = None
    extra_prices: Annotated[dict[Id, Decimal], Meta(max_length=64)] | None = None

    def __post_init__(self) -> None:
        Rates(input=self.input, output=self.output, cache_read=self.cache_read, cache_write=self.cache_write)
        check_unique("tiers.above", [tier.above for tier in self.tiers or ()])
        self.service_tier = named_tier(self.service_tier)
        check_extra_units("extra_prices", self.extra_prices or {})
        for price in (self.extra_prices or {}).values():
            check_amount("extra_prices", price)

    @property
    def key(self) -> tuple[str | date | None, ...]:
        standard = (folded(self.model), self.effective_from)
        return (*standard, self.service_tier) if self.service_tier else standard


class ModelRole(Record):
    KEY = ("role",)
    role: Id
    model: Id
