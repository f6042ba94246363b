with calls as (
    {{ with_costs(ref('int_check_calls'), keeping=[
        'procedure_id', 'is_first_check', 'session_day', 'started_at', 'session_attributes'
    ] + dimension_names()) }}
),

counted as (
    select
        *,
        {{ requests('calls') }} * (cost_usd is null)::int as unpriced,
        {{ requests('calls') }} * is_partly_priced::int as partly_priced
    from calls
)

select
    workspace,
    session_id,
    session_day as day,
    started_at,
    {{ dimensions() }},
    session_attributes as attributes,
    procedure_id,
    cost_usd,
    unpriced as unpriced_calls,
    partly_priced as partly_priced_calls,

    -- These take each call once, however many checks its session has.
    case when is_first_check then cost_usd end as session_cost_usd,
    is_first_check::int * unpriced as session_unpriced_calls,
    is_first_check::int * partly_priced as session_partly_priced_calls
from counted
