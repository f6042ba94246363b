{# The measures are not known until dbt has parsed this, so it is shown here what `summed` reads. #}
{% for name in built_in_measures() %}
    {% do summed(name) ~ in_window('started_at') %}
{% endfor %}

select null::text as measure
where false
{% for measure in every_measure() if measure.node.unique_id in model.depends_on.nodes %}
    {% set by = (measure.key_columns + ['agent']) | unique | list %}
    union all
    select distinct '{{ measure.name }}' as measure
    from (
        with stored as (
            select {{ (by + measure.aggregates | list) | join(', ') }} from ({{ summed(measure.name, by, ignoring=['procedure']) }}) as sums
        ),

        viewed as (
            select
                {{ by | join(', ') }},
                {{ sums_of(measure.name) }}
            from {{ in_workspace(measure.name) }} as records
            where {{ in_window(measure.time) }}
            group by {{ by | join(', ') }}
        )

        {{ differences('stored', 'viewed') }}
    ) as differing
{% endfor %}
