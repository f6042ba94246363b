{% set searches = call_searches() %}
{% set counts = searches.values() | map(attribute='count') | list %}

with sums as (
    {{ summed('call_measures', by=['is_aggregate'], where=matches(['is_shadow']), columns=['calls'] + counts) }}
)

-- The measure counts a provider's summed row as its requests, and each kind of call apart from the others.
select
    case
        when
            {{ param('session_id') }} is not null or bool_or(is_aggregate)
            or array_remove(array[{% for name in searches %}{{ param(name) }}, {% endfor %}null], null) not in ('{}', '{true}', '{false}')
            then (select count(*) from {{ searched_calls() }} as calls)
        {% for name, search in searches.items() %}
            when {{ param(name) }} then {{ total(search.count) }}
            when not {{ param(name) }} then {{ total('calls - ' ~ search.count) }}
        {% endfor %}
        else {{ total('calls') }}
    end as total
from sums
