select
    (suspect ->> 1) collate "C" as call_id,
    (suspect ->> 2)::timestamptz as called_at,
    suspect ->> 3 as model,
    suspect ->> 4 as purpose,
    (suspect ->> 5)::bigint as input_tokens,
    (suspect ->> 6)::bigint as output_tokens,
    (suspect ->> 0)::numeric as suspect_gap_usd,
    (suspect ->> 8)::numeric as cost_usd,
    (suspect ->> 7)::numeric as table_cost_usd
from {{ ref('spend_total') }}
cross join unnest(dearest_suspects[:{{ threshold('top_costs') }}]) as suspect
