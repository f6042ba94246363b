"""The tally of the models that calls have named, which is what prices are matched with."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from psycopg.types.json import Jsonb

from tallymark.storage.records.spend import ModelCall
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.writer import Writer

# Every query that prices calls matches all common models with their prices, and a rare one again for each of its
# calls. From about this many calls on, the first is cheaper. It changes no cost.
_CALLS_OF_A_COMMON_MODEL = 100
_COMMON_FROM_THE_START = 12
# Citus binds no parameter after `on conflict`.
_TALLY = f"""
    insert into tallymark_raw.models as stored
    (workspace, model, provider, service_tier, serving_key, first_day, last_day, calls, is_common)
    select
        %(workspace)s, sent ->> 0, sent ->> 1, sent ->> 2, (sent ->> 3)::bigint, (sent ->> 4)::date,
        (sent ->> 5)::date, (sent ->> 6)::bigint,
        (sent ->> 6)::bigint >= {_CALLS_OF_A_COMMON_MODEL} or place <= %(free_places)s
    from jsonb_array_elements(%(rows)s) with ordinality as batch (sent, place)
    on conflict (workspace, model, serving_key) do update set
        first_day = least(stored.first_day, excluded.first_day),
        last_day = greatest(stored.last_day, excluded.last_day),
        calls = stored.calls + excluded.calls,
        is_common = stored.is_common or excluded.is_common
            or stored.calls + excluded.calls >= {_CALLS_OF_A_COMMON_MODEL}
    where not stored.is_common or excluded.first_day < stored.first_day or excluded.last_day > stored.last_day
"""


def tally_models(writer: Writer, calls: Sequence[ModelCall]) -> None:
    days: dict[tuple[str, str, str], list[date]] = defaultdict(list)
    for call in calls:
        days[call.model or "unknown", call.provider or "", call.service_tier or ""].append(call.called_at.date())
    rows = [
        [model, *served, key_of(*served) if any(served) else 0, str(min(its_days)), str(max(its_days)), len(its_days)]
        for (model, *served), its_days in sorted(days.items(), key=lambda item: -len(item[1]))
    ]
    [(common,)] = writer.run("select count(*) from tallymark_raw.models where workspace = %(workspace)s and is_common")
    writer.run(_TALLY, rows=Jsonb(rows), free_places=_COMMON_FROM_THE_START - common)
