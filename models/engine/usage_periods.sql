select * from {{ ref('window_days') }} where {{ is_filtered() }}
union all
select * from {{ ref('window_period') }} where not {{ is_filtered() }}
