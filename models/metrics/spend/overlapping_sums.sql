with calls as (
    select * from {{ in_workspace(ref('stg_model_calls')) }} as calls
)

select count(*) as overlapping_sums
from calls
where
    has_calls_beside
    -- The end of a period has an index, which holds only the sums.
    and covers_until > {{ requested('first_at') }}
    and called_at between {{ requested('first_at') }} and {{ requested('last_at') }}
    and {{ matches(['purpose', 'model', 'provider']) }}
