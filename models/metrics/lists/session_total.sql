-- The linter misreads the indents of these blocks.
-- noqa: disable=LT02
{% set is_searched -%}
    num_nonnulls(
        {{ param('status') }}, {{ param('rule') }}, {{ param('rule_status') }}, {{ param('failure_mode') }},
        {{ param('suppressed') }}, {{ param('version') }}, {{ param('config_hash') }}, {{ param('case_id') }}
    ) > 0
{%- endset %}

with sessions as (
    {{ summed('session_measures', ignoring=['procedure'], columns=['sessions']) }}
)

select
    case
        {% call when_given(['outcome', 'procedure']) %}
            when not {{ is_searched }} and ({{ param('outcome') }} is not null or {{ param('procedure') }} is not null) then (
                select {{ total('counts.sessions') }} from ({{ summed('check_measures') }}) as checks
                cross join lateral (
                    values
                    ('any', sent_checks),
                    ('followed', {{ per_session('followed_sessions', 'followed') }}),
                    ('partial', {{ per_session('partial_sessions', 'partial') }}),
                    ('deviated', {{ per_session('deviated_sessions', 'deviated') }}),
                    ('not_measurable', {{ per_session('not_measurable_sessions', 'not_measurable') }})
                ) as counts (outcome, sessions)
                where counts.outcome = any(coalesce({{ param('outcome') }}, '{any}'))
            )
        {% endcall %}
        when not {{ is_searched }} then (select {{ total('sessions') }} from sessions)
        when {{ param('cursor_at') }} is null then (
            select count(*) from {{ ref('found_sessions') }}
            having count(*) <= {{ most_counted() }} or {{ param('count') }}
        )
    end as total
