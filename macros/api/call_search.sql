{# True of a call that the request's search and its filters on calls let through. #}
{% macro is_searched_call() -%}
    {{ tallymark.matches(['purpose', 'model', 'provider', 'input_hash', 'is_shadow']) }}
    and coalesce((cost_usd is null) = {{ tallymark.param('unpriced') }}, true)
    and coalesce(is_partly_priced = {{ tallymark.param('partly_priced') }}, true)
    and coalesce((quality_score is not null) = {{ tallymark.param('scored') }}, true)
    and coalesce(is_suspect = {{ tallymark.param('suspect') }}, true)
    and coalesce((error is not null) = {{ tallymark.param('failed') }}, true)
{%- endmacro %}


{# Every such call in the window. It reads them all, or all of one session's. #}
{% macro searched_calls() -%}
    {%- set calls, session_id = tallymark.in_workspace('int_session_calls'), tallymark.param('session_id') -%}
    {%- set first_at, last_at = tallymark.requested('first_at'), tallymark.requested('last_at') -%}
    (
        select * from (
            select * from {{ calls }} as calls where session_id = {{ session_id }}
            union all
            select * from {{ calls }} as calls
            where {{ session_id }} is null and day between {{ tallymark.utc_day(first_at) }} and {{ tallymark.utc_day(last_at) }}
        ) as calls
        where called_at between {{ first_at }} and {{ last_at }} and {{ tallymark.in_scope() }} and {{ tallymark.is_searched_call() }}
    )
{%- endmacro %}
