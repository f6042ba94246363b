-- The linter misreads the indents of these blocks.
-- noqa: disable=LT02
{% set procedure, status, outcome = param('procedure'), param('status'), param('outcome') %}
{% set nearby = in_piece('started_at') ~ ' and ' ~ in_scope() %}

{% set is_asked_result %}
    is_rated and {{ matches(['procedure']) }} and {{ is_asked_wording() }}
    and coalesce(status = any({{ param('rule_status') }}), true)
    and is_suppressed = ({{ param('suppressed') }} is not null)
{% endset %}

{% set most = 'case when ' ~ param('count') ~ ' is not true then ' ~ most_counted() ~ ' + 1 end' %}

{% call newest_in_request('stg_sessions', most, 'select * from ' ~ ref('session_search_times')) %}
    {{ matches(['config_hash', 'case_id']) }}
    and {{ is_after_cursor('started_at', 'session_id') }}
    and {{ is_asked_version() }}
    and (
        {{ procedure }} is not null or {{ status }} is null or status = any({{ status }})
        or ('unrated' = any({{ status }}) and {{ is_judged('status') }} and session_id not in (
            select checks.session_id from {{ in_workspace('stg_checks') }} as checks
            where {{ nearby }} and {{ is_rated('checks') }}
        ))
    )
    and ({{ procedure }} is null and {{ outcome }} is null or session_id in (
        select checks.session_id from {{ in_workspace('int_session_checks') }} as checks
        where
            {{ nearby }}
            and {{ matches(['procedure']) }}
            and ({{ outcome }} is null or ({{ stands_for_session() }} and checks.result = any({{ outcome }})))
            and (
                {{ procedure }} is null or {{ status }} is null
                or ('excluded' = any({{ status }}) and checks.is_excluded)
                or ('unrated' = any({{ status }}) and checks.is_unrated)
                or (checks.session_status = any(array_remove({{ status }}, 'excluded')) and checks.applicable)
            )
    ))
    and case
        when {{ is_among_findings() }} then session_id in (
            select findings.session_id from {{ in_workspace('int_findings') }} as findings
            where {{ nearby }} and {{ is_asked_result }} and {{ matches(['failure_mode']) }}
        )
        when coalesce({{ param('rule') }}, {{ param('rule_status') }}) is not null then session_id in (
            select results.session_id from {{ in_workspace('int_rule_results') }} as results
            where {{ nearby }} and {{ is_asked_result }}
        )
        else true
    end
{% endcall %}
