select *
from ({{ summed('suspect_call_measures', by=['call_id', 'model', 'purpose']) }}) as calls
order by cost_usd desc, call_id asc
limit {{ threshold('top_costs') }}
