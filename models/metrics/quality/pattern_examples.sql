with findings as (
    select *, nullif(evidence -> 0 ->> 'quote', '') collate "C" as quote from {{ ref('newest_findings') }}
),

-- A finding counts once for its whole pattern, under a null sub_pattern, and once for its failure mode.
placed as (
    select
        *,
        row_number() over (partition by procedure_id, lineage_id, sub_pattern order by started_at desc, session_id desc) as place
    from findings
    cross join lateral unnest(array[null] || array_remove(array[failure_mode], null)) as sub_pattern
),

newest as (
    select
        *,
        quote is not null and place = min(place) over (partition by procedure_id, lineage_id, sub_pattern, quote) as is_new_quote
    from placed
    where place <= {{ threshold('top_pattern_sessions') }}
)

select
    procedure_id,
    lineage_id,
    sub_pattern,
    array_agg(session_id order by place) as session_ids,
    to_json((
        array_agg(json_build_object('quote', quote, 'session_id', session_id) order by place) filter (where is_new_quote)
    )[:{{ threshold('top_pattern_examples') }}]) as examples
from newest
group by procedure_id, lineage_id, sub_pattern
