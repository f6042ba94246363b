select
    purpose,
    {{ spend_sums() }}
from {{ ref('usage_sums') }}
where day is null
group by purpose
