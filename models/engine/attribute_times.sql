{% set most = 20000 %}

with asked as (
    select key as name, value as "values" from jsonb_each({{ param('attributes') }})
),

{% for records, model, time in [('sessions', 'stg_sessions', 'started_at'), ('calls', 'stg_model_calls', 'called_at')] %}
    {{ records }} as materialized (
        select asked.name, found.*
        from asked
        cross join lateral (
            select found.* from jsonb_array_elements(asked.values) as value
            cross join
                lateral (
                    select session_id, {{ time }} as instant from {{ in_workspace(model) }} as records
                    where attributes is not null and jsonb_set('{}', array[workspace], attributes)
                        @> jsonb_build_object({{ param('workspace') }}, jsonb_build_object(asked.name, value))
                    offset 0
                ) as found
            limit {{ most }}
        ) as found
    ),
{% endfor %}

rarest as (
    select name from asked
    cross join
        lateral (
            select (select count(*) from sessions where name = asked.name) + (select count(*) from calls where name = asked.name) as found
        ) as counts
    where found < {{ most }}
    order by found
    limit 1
),

instants as (
    select true as is_session, instant from sessions inner join rarest using (name)
    union all
    select false, instant from calls inner join rarest using (name)
    union all
    select false, called_at from {{ in_workspace('stg_model_calls') }} as calls
    where session_id = any(array(select session_id from sessions inner join rarest using (name))) and session_id is not null
),

found as (
    select
        range_agg(tstzrange(instant, instant + interval '1 microsecond')) filter (where is_session) as started_at,
        range_agg(tstzrange(instant, instant + interval '1 microsecond')) filter (where not is_session) as called_at,
        case when exists (select from rarest) then '{}' else '{(,)}' end::tstzmultirange as otherwise
    from instants
)

select
    coalesce(started_at, otherwise) as started_at,
    coalesce(called_at, otherwise) as called_at
from found
