select
    period,
    {{ json_fields('metrics', except=[
        'period', 'part', 'place', 'cost_per_session_usd', 'cost_per_followed_usd', 'unpriced_calls', 'partly_priced_calls'
    ]) }} as tiles
from {{ ref('quality_metrics') }} as metrics
