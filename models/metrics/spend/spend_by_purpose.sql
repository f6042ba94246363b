select
    purpose,
    {{ spend_sums() }}
from {{ ref('usage_sums') }}
group by purpose
