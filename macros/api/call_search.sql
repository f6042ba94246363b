{# The parameters that ask for a kind of call, or for all others: what is true of one, and the measure that counts them. #}
{% macro call_searches() %}
    {{ return({
        'unpriced': {'holds': 'cost_usd is null', 'count': 'unpriced_calls'},
        'partly_priced': {'holds': 'is_partly_priced', 'count': 'partly_priced_calls'},
        'scored': {'holds': 'quality_score is not null', 'count': 'scored_calls'},
        'suspect': {'holds': 'is_suspect', 'count': 'suspect_calls'},
        'failed': {'holds': 'error is not null', 'count': 'errors'},
    }) }}
{% endmacro %}


{# True of a call that the request's search and its filters on calls let through. #}
{% macro is_searched_call() -%}
    {{ tallymark.matches(['purpose', 'model', 'provider', 'input_hash', 'is_shadow']) }}
    {%- for name, search in tallymark.call_searches().items() %}
    and coalesce(({{ search.holds }}) = {{ tallymark.param(name) }}, true)
    {%- endfor %}
{%- endmacro %}


{# Every such call in the window. It reads them all, or all of one session's. #}
{% macro searched_calls() -%}
    (
        select * from (
            select * from {{ tallymark.in_session('int_session_calls') }} as calls
            union all
            select * from {{ tallymark.in_workspace('int_session_calls') }} as calls where {{ tallymark.param('session_id') }} is null
        ) as calls
        where {{ tallymark.in_window('called_at') }} and {{ tallymark.in_scope() }} and {{ tallymark.is_searched_call() }}
    )
{%- endmacro %}
