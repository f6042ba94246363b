{% set measures = ['session_measures', 'check_measures', 'session_cost_measures'] %}
{% set columns = summed_columns(measures) | reject('in', session_columns_in_metrics()) | list %}
{% set is_by_procedure = "coalesce('procedure' in (" ~ param('by') ~ ', ' ~ param('then_by') ~ '), false)' %}
{% set has_procedure_filter = param('procedure') ~ ' is not null' %}

{% call with_added_metrics('started_at') %}
-- With no `by` there is only the total, from rows that the trend and the scoreboard read too.
select
    period,
    '"total"'::jsonb as part,
    0 as place,
    {{ sums_of(measures, columns) }},
    {{ has_procedure_filter }} as is_one_procedure
from (values ('current'), ('prior')) as periods (period)
left join ({{ side_by_side({
    'session_measures': ref('window_sessions'),
    'check_measures': ref('window_checks'),
    'session_cost_measures': none,
}, 'period') }}) as sums using (period)
where {{ param('by') }} is null
group by period
{% call when_given('by') %}
union all
select
    *,
    {{ has_procedure_filter }} or ({{ is_by_procedure }} and part <> '"total"') as is_one_procedure
from (
    with sums as materialized (
        {{ side_by_side({
            'session_measures': by_asked_keys('session_measures', ignoring=['procedure']),
            'check_measures': by_asked_keys('check_measures'),
            'session_cost_measures': by_asked_keys('session_cost_measures'),
        }, 'period, bucket, key_1, key_2') }}
    ),

    ranked as (
        {{ ranked_keys(
            'sums', per_session('rated_sessions', 'checks', has_procedure_filter ~ ' or ' ~ is_by_procedure), 'checks > 0'
        ) }}
    )

    select * from ({{ summed_parts(measures, 'sums', 'ranked', columns) }}) as parts
) as parts
where {{ param('by') }} is not null
{% endcall %}
{% endcall %}
