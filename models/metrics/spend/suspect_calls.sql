with suspects as (
    {{ records_of('call_measures', ['call_id', 'suspect_gap_usd'], where='is_suspect') }}
),

furthest as (
    select
        call_id,
        suspect_gap_usd
    from suspects
    where (select suspect_calls from {{ ref('spend_total') }}) > 0
    order by suspect_gap_usd desc, call_id asc
    limit {{ threshold('top_costs') }}
)

select
    calls.*,
    furthest.suspect_gap_usd
from furthest
inner join (
    select * from {{ in_workspace('int_model_calls') }} as calls
    where call_id = any(array(select furthest.call_id from furthest))
) as calls using (call_id)
