{% set first_at = requested('first_at') %}

-- Distinct sessions do not add up, but their first calls in the window do. After the window's first hour, such a call is
-- its session's very first, or a return.
with first_hour as (
    select count(distinct session_id) as sessions
    from ({{ rows_during(
        in_workspace('int_call_timings'),
        'called_at',
        '(select multirange(during * tstzrange(null, lower(during) + interval \'1 hour\')) from ' ~ ref('window_period') ~ ')',
    ) }}) as calls
    where {{ in_scope() }}
),

first_calls as (
    {{ summed('call_session_measures', by=['is_return'], periods=ref('after_first_hour'), columns=['sessions']) }}
),

returns as (
    select count(*) as sessions
    from ({{ records_of('call_session_measures', ['previous_at'], where='is_return', periods=ref('after_first_hour')) }}) as calls
    where previous_at < {{ first_at }}
),

changes as (
    {{ summed('call_session_measures', ignoring=['attributes'], columns=['attribute_changes']) }}
),

-- Where the filters choose among a session's calls, its first need not be one of them.
chosen as (
    select count(session_id) as sessions from (
        select session_id from ({{ records_of('call_measures', ['session_id']) }}) as calls
        group by session_id, {{ by_hashing() }}
    ) as sessions
)

select case
    when
        coalesce({{ param('purpose') }}, {{ param('model') }}, {{ param('provider') }}) is not null
        or ({{ param('attributes') }} is not null and exists (select from changes where attribute_changes > 0))
        then (select sessions from chosen)
    else
        (select sessions from first_hour)
        + (select {{ total('sessions') }} from first_calls)
        + case when exists (select from first_calls where is_return) then (select sessions from returns) else 0 end
end as sessions
