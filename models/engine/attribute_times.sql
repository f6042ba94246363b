{% set most = 20000 %}
{% set records = {'started_at': 'stg_sessions', 'called_at': 'stg_model_calls'} %}

with found as materialized (
    {% for time, model in records.items() %}
        select asked.key as name, '{{ time }}' as time, found.*
        from jsonb_each({{ param('attributes') }}) as asked
        cross join lateral (
            select found.* from jsonb_array_elements(asked.value) as wanted
            cross join {% call for_each_row() %}
                select session_id, {{ time }} as instant from {{ in_workspace(model) }} as records
                where attributes is not null and jsonb_set('{}', array[workspace], attributes)
                    @> jsonb_build_object({{ param('workspace') }}, jsonb_build_object(asked.key, wanted.value))
            {% endcall %} as found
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
    {%- for time in records %}
        coalesce(
            range_agg(tstzrange(instant, instant + interval '1 microsecond')) filter (where time = '{{ time }}'),
            case when exists (select from rarest) then '{}' else '{(,)}' end::tstzmultirange
        ) as {{ time }}{{ ',' if loop.first }}
    {%- endfor %}
from instants
