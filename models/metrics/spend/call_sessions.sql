{% set first_at = requested('first_at') %}
{% set is_of_some_calls -%}
    (
        coalesce({{ param('purpose') }}, {{ param('model') }}, {{ param('provider') }}) is not null
        or ({{ param('attributes') }} is not null and (exists (select from {{ ref('attribute_search') }}) or exists (
            select from {{ in_workspace('stg_model_calls') }} as calls
            where
                {{ in_window('called_at') }}
                and attributes is not null
                and attributes ?| array(select jsonb_object_keys({{ param('attributes') }}))
        )))
    )
{%- endset %}

-- Distinct sessions do not add up, but first calls do: those whose session has no earlier call in the window.
with first_calls as (
    {{ measured('call_session_measures', where=
        '(previous_half_hour is null or previous_half_hour < ' ~ half_hour(first_at) ~ ')'
    ) }}
),

-- That leaves out the sessions whose previous call came in the half hour in which the window begins.
just_before as (
    select distinct session_id from {{ in_workspace('int_call_timings') }} as calls
    where
        day = {{ utc_day(first_at) }}
        and called_at >= {{ half_hour(first_at) }}
        and called_at < {{ first_at }}
        and {{ in_scope() }}
),

carried_over as (
    select count(*) as sessions from just_before
    cross join lateral (
        select from {{ in_workspace('int_real_calls') }} as calls
        where
            calls.session_id = just_before.session_id
            and calls.called_at between {{ first_at }} and {{ requested('last_at') }}
        limit 1
    ) as in_the_window
),

-- Where the filters choose among a session's calls, its previous call need not be one of them.
chosen_calls as (
    {{ measured('call_measures', by=['session_id']) }}
)

select case
    when {{ is_of_some_calls }} then (select count(distinct session_id) from chosen_calls)
    else (select {{ total('sessions') }} from first_calls) + (select sessions from carried_over)
end as sessions
