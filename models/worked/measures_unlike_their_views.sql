select null::text as measure
where false
{% for name in built_in_measures() %}
    {% set measure = describe_measure(name) if execute else {'key_columns': [], 'aggregates': [], 'time': 'started_at'} %}
    {% set by = (measure.key_columns + ['agent']) | unique | join(', ') %}
    union all
    select distinct '{{ name }}' as measure
    from (
        with stored as (
            select {{ by }}, {{ measure.aggregates | join(', ') }}
            from ({% call unparsed() %} {{ summed(name, by.split(', '), ignoring=['procedure']) }} {% endcall %}) as sums
        ),

        viewed as (
            select {{ by }}, {{ sums_of(name) }}
            from {{ in_workspace(name) }} as records
            where {{ in_window(measure.time) }}
            group by {{ by }}
        )

        {{ differences('stored', 'viewed') }}
    ) as differing
{% endfor %}
