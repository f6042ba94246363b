select
    alert,
    key,
    coalesce(timezone, {{ requested('zone') }}) as timezone
from {{ in_workspace('stg_alerts') }} as alerts
where raised_at >= {{ requested('first_at') }} - interval '2 days'
