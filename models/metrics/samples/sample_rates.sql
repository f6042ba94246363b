select
    name,
    {{ rate_columns('b_passes', 'b_n') }},
    {{ percent_change('b_passes', 'a_passes') }} as change_pct
from {{ ref('sample_pairs') }}
