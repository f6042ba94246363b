with calls as (
    select * from {{ ref('int_call_timings') }}
    where session_id is not null
),

sequenced as (
    select
        calls.*,
        {{ half_hour('previous.called_at') }} as previous_half_hour
    from calls
    left join {% call for_each_row() %}
        select earlier.called_at from {{ ref('int_real_calls') }} as earlier
        where
            earlier.workspace = calls.workspace
            and earlier.session_id = calls.session_id
            and earlier.called_at <= calls.called_at
            and (earlier.called_at < calls.called_at or earlier.call_id < calls.call_id)
        order by earlier.called_at desc
        limit 1
    {% endcall %} as previous on true
)

select
    {{ call_dimensions() }},
    previous_half_hour,
    1 as sessions
from sequenced
where previous_half_hour is distinct from {{ half_hour('called_at') }}
