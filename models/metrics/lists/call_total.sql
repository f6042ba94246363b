{% set counts = {
    'unpriced': 'unpriced_calls', 'partly_priced': 'partly_priced_calls', 'scored': 'scored_calls',
    'suspect': 'suspect_calls', 'failed': 'errors',
} %}

with sums as (
    {{ summed(
        'call_measures', by=['is_aggregate'], where=matches(['is_shadow']), columns=['calls'] + counts.values() | list
    ) }}
),

asked as (
    select searches.*
    from sums
    cross join
        lateral (
            values
            {% for name, column in counts.items() %}
                ('{{ name }}', {{ param(name) }}, {{ column }}){{ ',' if not loop.last }}
            {% endfor %}
        ) as searches (name, is_wanted, calls)
    where searches.is_wanted is not null
)

-- The measure counts a provider's summed row as its requests, and each kind of call apart from the others.
select case
    when
        {{ param('session_id') }} is not null
        or (select bool_or(is_aggregate) from sums)
        or (select count(distinct name) > 1 or bool_or(not is_wanted) from asked)
        then (select count(*) from {{ searched_calls() }} as calls)
    else coalesce((select sum(calls) from asked), (select sum(calls) from sums where not exists (select from asked)), 0)
end::bigint as total
