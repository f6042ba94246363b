select * from {{ ref('window_period') }}
union all
select * from {{ ref('prior_period') }}
