from datetime import date, datetime
from typing import Literal

from tallymark.api.responses.common import Shape, Usd, Windowed

Source = Literal["workspace", "env", "default"]


class Spend(Shape):
    calls: int
    input_tokens: int
    output_tokens: int
    cost_usd: Usd
    unpriced_calls: int


class PricedBy(Shape):
    price_entry: str | None
    price_source: Source | None


class PurposeSpend(Spend):
    purpose: str


class ModelSpend(Spend, PricedBy):
    model: str
    reported_calls: int


class DaySpend(Spend):
    day: date


class SuspectCall(Shape):
    call_id: str
    called_at: datetime
    model: str
    purpose: str
    input_tokens: int | None
    output_tokens: int | None
    cost_usd: Usd
    table_cost_usd: Usd


class Usage(Windowed):
    total: Spend
    by_purpose: list[PurposeSpend]
    by_model: list[ModelSpend]
    daily: list[DaySpend]
    sessions: int
    per_session_usd: Usd
    shadow_cost_usd: Usd
    suspect_calls: list[SuspectCall]


class CostCenter(Shape):
    task_type: str
    total_cost: Usd
    call_count: int
    avg_tokens_in: int | None
    avg_tokens_out: int | None


class PromptGroup(Shape):
    hash: str
    call_count: int
    avg_tokens_in: int | None
    estimated_weekly_cost: Usd
    sample_invocation_id: str
    place: int


class Mismatch(Shape):
    task_type: str
    avg_cost: float
    avg_quality_score: float
    call_count: int
    place: int


class Outlier(Shape):
    invocation_id: str
    task_type: str
    tokens_in: int
    median_for_type: int
    ratio: float
    cost_usd: Usd
    place: int


class CostInsights(Windowed):
    top_cost_centers: list[CostCenter]
    system_prompt_groups: list[PromptGroup]
    quality_cost_mismatches: list[Mismatch]
    token_bloat_outliers: list[Outlier]


class Rates(Shape):
    input_per_m: Usd
    output_per_m: Usd
    cache_read_per_m: Usd
    cache_write_per_m: Usd


class Tier(Rates):
    above: int


class Entry(Rates):
    model: str
    source: Source
    effective_from: date | None


class Price(Entry):
    tiers: list[Tier]


class Role(Rates, PricedBy):
    role: str
    model: str


class ModelPrices(Shape):
    prices: list[Price]
    roles: list[Role]


class Repriced(Shape):
    calls: int
    unpriced_calls: int
    actual_usd: Usd
    estimated_usd: Usd
    change_usd: Usd
    actual_per_session_usd: Usd
    estimated_per_session_usd: Usd


class RepricedPurpose(Repriced):
    purpose: str
    model: str | None


class Estimate(Windowed, Repriced):
    sessions: int
    by_purpose: list[RepricedPurpose]
    unpriced: list[str]


class Call(SuspectCall, PricedBy):
    session_id: str | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None
    reported_cost_usd: Usd
    input_hash: str | None
    quality_score: float | None
    is_shadow: bool
    latency_ms: float | None
    trace_id: str | None
    span_id: str | None
    parent_span_id: str | None


class CallPage(Windowed):
    items: list[Call]
    next_cursor: str | None


class EntryUsed(Entry):
    above: int | None


class CallDetail(Call):
    price: EntryUsed | None
