-- depends_on: {{ ref('audit_measures') }}
-- depends_on: {{ ref('call_measures') }}
-- depends_on: {{ ref('call_session_measures') }}
-- depends_on: {{ ref('check_measures') }}
-- depends_on: {{ ref('finding_measures') }}
-- depends_on: {{ ref('latency_measures') }}
-- depends_on: {{ ref('repricing_measures') }}
-- depends_on: {{ ref('rule_measures') }}
-- depends_on: {{ ref('session_cost_measures') }}
-- depends_on: {{ ref('session_measures') }}
-- depends_on: {{ ref('theme_measures') }}
{# The measures are not known until dbt has parsed this, so it is shown here what `summed` reads. #}
{% do summed('session_measures') ~ in_window('started_at') %}

select null::text as measure
where false
{% for measure in every_measure() %}
    {% set by = (measure.key_columns + ['agent']) | unique | list %}
    union all
    select distinct '{{ measure.name }}' as measure
    from (
        with stored as (
            select {{ (by + measure.aggregates | list) | join(', ') }} from ({{ summed(measure.name, by) }}) as sums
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
