-- The linter misreads the indents of these blocks.
-- noqa: disable=LT02
{% set most = 'case when ' ~ param('order') ~ ' is null then ' ~ param('limit') ~ ' + 1 end' %}

with calls as (
    select * from ({% call newest_in_request('int_session_calls', most, ref('call_search_times'), 'called_at') %}
        {{ is_searched_call() }} and {{ is_after_cursor('called_at', 'call_id') }}
    {% endcall %}) as calls
    where {{ param('session_id') }} is null
    {% call when_given('session_id') %}
        union all
        select * from {{ searched_calls() }} as calls
        where {{ param('session_id') }} is not null and {{ is_after_cursor('called_at', 'call_id') }}
    {% endcall %}
),

page as (
    select call_id from calls
    order by
        case ltrim({{ param('order') }}, '-')
            when 'called_at' then extract(epoch from called_at)
            when 'cost_usd' then cost_usd
            when 'cost_gap_usd' then abs(reported_cost_usd - table_cost_usd)
            when 'latency_ms' then latency_ms::numeric
            when 'input_tokens' then input_tokens
            when 'output_tokens' then output_tokens
            when 'cache_read_tokens' then cache_read_tokens
            when 'cache_write_tokens' then cache_write_tokens
        end * {{ in_asked_direction(1) }} asc,
        case when {{ param('order') }} is not null then call_id end asc,
        called_at desc,
        call_id desc
    limit {{ param('limit') }} + 1 offset {{ param('offset') }}
)

select calls.* from page
cross join {% call for_each_row() %} select * from {{ in_workspace('int_session_calls') }} as calls where call_id = page.call_id {% endcall %} as calls
