{{ window_by(trend_bucket()) }}
union all
select * from {{ ref('prior_period') }}
