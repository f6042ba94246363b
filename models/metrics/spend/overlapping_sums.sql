with sums as {{ computed_first() }} (
    select * from {{ in_workspace(ref('stg_model_calls')) }} as calls
    where covers_until > {{ requested('first_at') }} and has_calls_beside
)

select count(*) as overlapping_sums
from sums
where
    called_at between {{ requested('first_at') }} and {{ requested('last_at') }}
    and {{ matches(['purpose', 'model', 'provider']) }}
