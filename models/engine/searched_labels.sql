with labels as (
    {% for time, sample in [('started_at', 'sampled_sessions'), ('called_at', 'sampled_calls')] %}
        select '{{ time }}' as time, labels.*, (select count(*) from {{ ref(sample) }}) as sampled
        from {{ ref(sample) }}
        cross join
            lateral (
                select 'attr.' || key as name, value from jsonb_each_text(attributes)
                {%- for name in dimension_names() %}
                    union all
                    select '{{ name }}', {{ name }}
                {%- endfor %}
            ) as labels
        {{ 'union all' if loop.first }}
    {% endfor %}
),

names as (
    select
        time,
        name,
        -- A sample of calls may hold few sessions, so what has too many values among the sessions is passed over too.
        max(count(value)) over (partition by name order by time collate "C" desc) > {{ threshold('mover_values') }}
        -- With one value asked for, no part can differ from the rest.
        or coalesce(jsonb_array_length({{ param('attributes') }} -> substr(name, 6)) = 1 and name like 'attr.%', false) as is_passed_over,
        name not like 'attr.%' or sum(records) >= 0.05 * min(sampled) as is_common
    from (
        select time, name, value, sampled, count(*) as records from labels
        group by time, name, value, sampled, {{ by_hashing() }}
    ) as counts
    group by time, name
),

searched as (
    select
        time,
        count(*) filter (where name like 'attr.%' and not is_passed_over) > 32 as are_named,
        array_agg(name order by name collate "C") filter (where is_common and not is_passed_over) as common,
        array_agg(name order by name collate "C") filter (where is_passed_over) as passed_over
    from names
    group by time
)

select
    time,
    are_named is true as are_named,
    case when are_named then common else passed_over end as names
from (values ('started_at'), ('called_at')) as times (time)
left join searched using (time)
