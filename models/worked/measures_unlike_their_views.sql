select null::text as measure
where false
{% for name in built_in_measures() %}
    {% set measure = describe_measure(name) if execute else {'key_columns': [], 'aggregates': [], 'time': 'started_at'} %}
    {% set keys = measure.key_columns %}
    union all
    select distinct '{{ name }}' as measure
    from (
        with stored as (
            select {{ (keys + measure.aggregates | list) | join(', ') }}
            from ({{ summed(name, keys, ignoring=['procedure']) }}) as sums
        ),

        viewed as (
            select {{ (keys + [sums_of(name)]) | join(', ') }}
            from {{ in_workspace(name) }} as records
            where {{ in_window(measure.time) }} and {{ in_scope() }}
            group by {{ keys | join(', ') or '()' }}
            having count(*) > 0
        )

        {{ differences('stored', 'viewed') }}
    ) as differing
{% endfor %}
