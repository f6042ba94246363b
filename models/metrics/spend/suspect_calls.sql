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
cross join {% call for_each_row() %} select * from {{ in_workspace('int_model_calls') }} as calls where call_id = suspect_id {% endcall %} as calls
