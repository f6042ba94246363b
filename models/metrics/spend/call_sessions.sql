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
with slot_firsts as (
    {{ summed('call_session_measures', where='(previous_call_at is null or previous_call_at < ' ~ first_at ~ ')') }}
),

-- The measure leaves out a call whose previous one is in the same slot. The window can begin between the two.
cut_off as (
    select count(*) as sessions
    from {{ in_workspace('int_call_sequence') }} as calls
    where
        day = {{ utc_day(first_at) }}
        and called_at >= {{ first_at }}
        and called_at <= {{ requested('last_at') }}
        and called_at < {{ start_of_slot(first_at ~ " - interval '1 microsecond'", later=1) }}
        and previous_call_at >= {{ start_of_slot(first_at) }}
        and previous_call_at < {{ first_at }}
        and {{ in_scope() }}
)

select ((select {{ total('sessions') }} from slot_firsts) + (select sessions from cut_off)) as sessions
where not {{ is_of_some_calls }}
union all
-- Where the filters choose among a session's calls, its previous call need not be one of them.
select (select count(distinct session_id) from ({{ measured('call_measures', by=['session_id']) }}) as calls) as sessions
where {{ is_of_some_calls }}
