with findings as {{ computed_first() }} (
    select
        procedure_id,
        lineage_id,
        failure_mode,
        session_id,
        started_at,
        nullif(evidence -> 0 ->> 'quote', '') collate "C" as quote
    from {{ ref('newest_findings') }}
),

-- A finding counts once for its whole pattern, under a null sub_pattern, and once for its failure mode.
placed as (
    select
        findings.*,
        sub_pattern,
        row_number() over (
            partition by procedure_id, lineage_id, sub_pattern order by started_at desc, session_id desc
        ) as place
    from findings
    cross join lateral unnest(array[null] || array_remove(array[failure_mode], null)) as sub_pattern
),

newest as (
    select
        *,
        quote is not null
        and place = min(place) over (partition by procedure_id, lineage_id, sub_pattern, quote) as is_new_quote
    from placed
    where place <= {{ threshold('top_pattern_sessions') }}
)

select
    procedure_id,
    lineage_id,
    sub_pattern,
    place,
    session_id,
    quote,
    is_new_quote and count(*) filter (where is_new_quote) over (
        partition by procedure_id, lineage_id, sub_pattern order by place
    ) <= {{ threshold('top_pattern_examples') }} as is_example
from newest
