-- The linter misreads the indents of these blocks.
-- noqa: disable=LT02
{% set most = param('limit') ~ '::bigint + coalesce(' ~ param('offset') ~ ', 0) + 1' %}
{% set is_newest_first = 'coalesce(' ~ param('order') ~ " = '-called_at', true)" %}
{# A refused request is listed at 0, which its squared cost has and its bill has not. #}
{% set figures = {
    'cost_usd': 'squared_cost', 'cost_gap_usd': 'cost_gap_usd', 'latency_ms': 'latency_ms', 'input_tokens': 'input_tokens',
    'output_tokens': 'output_tokens', 'cache_read_tokens': 'cache_read_tokens', 'cache_write_tokens': 'cache_write_tokens',
} %}

with calls as (
    {% set times = newest_first('call_measures', where=is_asked_kind_of_call()) %}
    select * from ({% call newest_in_request('call_measures', most, times, 'called_at') %}
        {{ is_searched_call() }} and {{ is_after_cursor('called_at', 'call_id') }}
    {% endcall %}) as calls
    where {{ param('session_id') }} is null and {{ is_newest_first }}
    {% call when_given('order') %}
        union all
        select * from ({{ first_in_order('call_measures', figures, most, is_asked_kind_of_call()) }}) as calls
        where {{ param('session_id') }} is null and not {{ is_newest_first }} and {{ is_searched_call() }}
    {% endcall %}
    union all
    select * from {{ in_session('call_measures') }} as calls
    where {{ is_searched_call() }} and {{ is_after_cursor('called_at', 'call_id') }}
),

page as (
    select call_id from calls
    order by
        {{ in_asked_order(asked_figure(figures)) }},
        case when {{ is_newest_first }} then (called_at, call_id) end desc,
        called_at asc,
        call_id asc
    limit {{ param('limit') }} + 1 offset {{ param('offset') }}
)

select calls.* from page
cross join {% call for_each_row() %} select * from {{ in_workspace('int_session_calls') }} as calls where call_id = page.call_id {% endcall %} as calls
