-- The linter misreads the indents of these blocks.
-- noqa: disable=LT02
{% set procedure, status, outcome = param('procedure'), param('status'), param('outcome') %}
{% set most = 'case when ' ~ param('count') ~ ' is not true then ' ~ most_counted() ~ ' + 1 end' %}

{% call newest_in_request('stg_sessions', most, ref('session_search_times')) %}
    {{ matches(['config_hash', 'case_id']) }}
    and {{ is_after_cursor('started_at', 'session_id') }}
    and {{ is_asked_version() }}
    and (
        {{ procedure }} is not null or {{ status }} is null or status = any({{ status }})
        or (
            'unrated' = any({{ status }}) and {{ is_judged('status') }}
            and not {% call session_has('stg_checks', 'checks') %} {{ is_rated('checks') }} {% endcall %}
        )
    )
    and ({{ procedure }} is null and {{ outcome }} is null or {% call session_has('int_session_checks', 'checks') %}
        {{ matches(['procedure']) }}
        and ({{ outcome }} is null or ({{ stands_for_session() }} and checks.result = any({{ outcome }})))
        and (
            {{ procedure }} is null or {{ status }} is null
            or ('excluded' = any({{ status }}) and checks.is_excluded)
            or ('unrated' = any({{ status }}) and checks.is_unrated)
            or (checks.session_status = any(array_remove({{ status }}, 'excluded')) and checks.applicable)
        )
    {% endcall %})
    {% call when_given(['rule', 'rule_status', 'failure_mode', 'suppressed']) %} and case
        when {{ is_among_findings() }}
            then {% call session_has('int_findings', 'findings') %} {{ is_asked_result() }} and {{ matches(['failure_mode']) }} {% endcall %}
        when coalesce({{ param('rule') }}, {{ param('rule_status') }}) is not null
            then {% call session_has('int_rule_results', 'results') %} {{ is_asked_result() }} {% endcall %}
        else true
    end {% endcall %}
{% endcall %}
