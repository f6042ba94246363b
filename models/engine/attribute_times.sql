{% set most = 20000 %}

with found as materialized (
    {% for time, model in [('started_at', 'stg_sessions'), ('called_at', 'stg_model_calls')] %}
        select asked.key as name, '{{ time }}' as time, found.*
        from jsonb_each({{ param('attributes') }}) as asked
        cross join
            lateral (
                select found.* from jsonb_array_elements(asked.value) as wanted
                cross join
                    lateral (
                        select session_id, {{ time }} as instant from {{ in_workspace(model) }} as records
                        where attributes is not null and jsonb_set('{}', array[workspace], attributes)
                            @> jsonb_build_object({{ param('workspace') }}, jsonb_build_object(asked.key, wanted.value))
                        offset 0
                    ) as found
                limit {{ most }}
            ) as found
        {{ 'union all' if loop.first }}
    {% endfor %}
),

rarest as (
    select name from jsonb_object_keys({{ param('attributes') }}) as asked (name)
    cross join lateral (select count(*) as records from found where found.name = asked.name) as counts
    where records < {{ most }}
    order by records
    limit 1
),

instants as (
    select time, instant from found inner join rarest using (name)
    union all
    select 'called_at', called_at from {{ in_workspace('stg_model_calls') }} as calls
    where session_id = any(array(select session_id from found inner join rarest using (name) where time = 'started_at'))
        and session_id is not null
)

select
    coalesce(range_agg(during) filter (where time = 'started_at'), otherwise) as started_at,
    coalesce(range_agg(during) filter (where time = 'called_at'), otherwise) as called_at
from (select case when exists (select from rarest) then '{}' else '{(,)}' end::tstzmultirange as otherwise) as if_none
left join (select time, tstzrange(instant, instant + interval '1 microsecond') as during from instants) as ranges on true
group by otherwise
