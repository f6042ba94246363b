with calls as (
    select * from {{ ref('int_real_calls') }}
    where session_id is not null
),

sequenced as (
    select
        calls.*,
        previous.called_at as previous_at,
        coalesce(calls.called_at - previous.called_at > interval '1 hour', false) as is_return,
        previous.called_at is not null and (calls.attributes is distinct from previous.attributes) as has_other_attributes
    from calls
    left join {% call for_each_row() %}
        select
            earlier.called_at,
            earlier.attributes
        from {{ ref('int_real_calls') }} as earlier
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
    sequenced.workspace,
    sequenced.call_id,
    sequenced.session_id,
    sequenced.day,
    sequenced.called_at,
    {{ dimensions('sessions') }},
    {{ call_attributes('sessions.attributes', 'sequenced.attributes') }} as attributes,
    sequenced.is_return,
    sequenced.previous_at,
    (sequenced.previous_at is null)::int as sessions,
    sequenced.has_other_attributes::int as attribute_changes
from sequenced
{{ left_join_session('sequenced') }}
where sequenced.previous_at is null or sequenced.is_return or sequenced.has_other_attributes
