{% set cost = 'sum(' ~ known_cost('cost_usd', 'unpriced_calls') ~ ')' %}

select
    part,
    {{ usd(cost ~ " filter (where period = 'current') - " ~ cost ~ " filter (where period = 'prior')") }} as change_usd
from {{ ref('spend_sums') }}
group by part
