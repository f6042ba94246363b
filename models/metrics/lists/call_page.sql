-- The linter misreads the indents of these blocks.
-- noqa: disable=LT02
{% set figures = {
    'called_at': 'extract(epoch from called_at)', 'cost_usd': 'cost_usd',
    'cost_gap_usd': 'abs(reported_cost_usd - table_cost_usd)', 'latency_ms': 'latency_ms',
    'input_tokens': 'input_tokens', 'output_tokens': 'output_tokens',
    'cache_read_tokens': 'cache_read_tokens', 'cache_write_tokens': 'cache_write_tokens',
} %}
{% set figure %}
    case ltrim({{ param('order') }}, '-')
        {% for name, value in figures.items() %} when '{{ name }}' then ({{ value }})::numeric{% endfor %}
    end
{% endset %}
{% set is_read_whole = 'coalesce(' ~ param('session_id') ~ ', ' ~ param('order') ~ ') is not null' %}
{% set order %}
    {{ in_asked_direction(figure) }} asc,
    case when {{ param('order') }} is not null then call_id end asc,
    called_at desc,
    call_id desc
{% endset %}

with newest as (
    {% call newest_in_request('int_session_calls', param('limit') ~ ' + 1', 'select * from ' ~ ref('call_search_times'), 'called_at') %}
        {{ is_searched_call() }} and {{ is_after_cursor('called_at', 'call_id') }}
    {% endcall %}
),

sorted as (
    select * from {{ searched_calls() }} as calls
    where {{ is_read_whole }} and {{ is_after_cursor('called_at', 'call_id') }}
    order by {{ order }}
    limit {{ param('limit') }} + 1 offset {{ param('offset') }}
),

page as (
    select * from newest
    where not ({{ is_read_whole }})
    union all
    select * from sorted
)

select
    *,
    row_number() over (order by {{ order }}) as place
from page
