with furthest as (
    select * from ({{ records_of('call_measures', ['suspect_id', 'cost_gap_usd'], where='is_suspect') }}) as suspects
    where (select suspect_calls from {{ ref('spend_total') }}) > 0
    order by cost_gap_usd desc, suspect_id asc
    limit {{ threshold('top_costs') }}
)

select
    calls.*,
    furthest.cost_gap_usd
from furthest
inner join (
    select * from {{ in_workspace('int_model_calls') }} as calls
    where call_id = any(array(select furthest.suspect_id from furthest))
) as calls on furthest.suspect_id = calls.call_id
