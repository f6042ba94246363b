{% if var('rollups') %}
    with days as materialized (
        select * from {{ own('int_days') }} as days
    )

    {% for name in rollups() %}
        select
            '{{ name }}' as rollup,
            days.day,
            {{ current_stamp(name, 'days') }} as stamp
        from days
        left join {{ stored_stamps(ref(name), param('workspace')) }} as stored using (day)
        where stored.stamp is distinct from {{ current_stamp(name, 'days') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% else %}
    select
        null as rollup,
        null as day,
        null as stamp
    where false
{% endif %}
