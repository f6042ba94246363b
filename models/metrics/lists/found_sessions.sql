{% set procedure, status, outcome = param('procedure'), param('status'), param('outcome') %}
{% set on_the_day -%}
    day = days.day and started_at >= days.first_at and started_at < days.end_at and {{ matches(session_filters()) }}
{%- endset %}
{% set is_asked_version = '(' ~ param('version') ~ ' is null or version_id = (select version_id from asked_version))' %}
{% set is_asked_rule -%}
    ({{ param('rule') }} is null or wording_key = any((select wording_keys from asked_rules)::bigint[]))
{%- endset %}
{% set is_asked_result -%}
    is_rated and {{ matches(['procedure']) }} and {{ is_asked_rule }}
    and coalesce(status = any({{ param('rule_status') }}), true)
    and is_suppressed = ({{ param('suppressed') }} is not null)
{%- endset %}
{% set is_among_findings -%}
    ({{ param('failure_mode') }} is not null or {{ param('suppressed') }} is not null or ({{ param('rule_status') }} is not null and (
        select bool_and({{ is_finding('asked') }}) from unnest({{ param('rule_status') }}) as asked
    )))
{%- endset %}

{% set times -%}
    case when {{ param('version') }} is null
        then {{ times_with('session_measures') }}
        else {{ times_with('session_measures', by=['version_id'], where=is_asked_version) }}
    end
    * case when {{ procedure }} is null then '{(,)}' else {{ times_with('check_measures') }} end
    * case
        when {{ is_among_findings }} then {{ times_with('finding_measures', where=is_asked_rule ~ ' and '
            ~ matches(['failure_mode']) ~ ' and case when ' ~ param('suppressed') ~ ' then suppressed else findings end > 0') }}
        when {{ param('rule') }} is not null then {{ times_with('rule_measures', where=is_asked_rule) }}
        else '{(,)}'
    end
{%- endset %}

with asked_version as (
    select version_id from {{ ref('lettered_versions') }}
    where
        version_id = {{ param('version') }}
        or (is_counted and {{ version_label('letter_order') }} = {{ param('version') }})
),

asked_rules as (
    select array_agg(wordings.wording_key) as wording_keys
    from {{ in_workspace('int_wordings') }} as wordings
    where (wordings.procedure_id, wordings.lineage_id) in (
        select
            named.procedure_id,
            named.lineage_id
        from {{ in_workspace('int_wordings') }} as named
        where named.rule_id = any({{ param('rule') }}) or named.lineage_id = any({{ param('rule') }})
    )
),

days as (
    {{ newest_first(times) }}
)

select found.*
from days
cross join lateral (
    select sessions.* from {{ in_workspace('stg_sessions') }} as sessions
    where
        {{ on_the_day }}
        and {{ has_asked_attributes() }}
        and {{ matches(['config_hash', 'case_id']) }}
        and {{ is_after_cursor('started_at', 'session_id') }}
        and {{ is_asked_version }}
        and (
            {{ procedure }} is not null or {{ status }} is null or status = any({{ status }})
            or ('unrated' = any({{ status }}) and {{ is_judged('status') }} and session_id not in (
                select checks.session_id from {{ in_workspace('stg_checks') }} as checks
                where {{ on_the_day }} and {{ is_rated('checks') }}
            ))
        )
        and ({{ procedure }} is null and {{ outcome }} is null or session_id in (
            select checks.session_id from {{ in_workspace('int_session_checks') }} as checks
            where
                {{ on_the_day }}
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
            -- Findings have rows of their own, so they are far quicker to search than all rule results.
            when {{ is_among_findings }} then session_id in (
                select findings.session_id from {{ in_workspace('int_findings') }} as findings
                where {{ on_the_day }} and {{ is_asked_result }} and {{ matches(['failure_mode']) }}
            )
            when coalesce({{ param('rule') }}, {{ param('rule_status') }}) is not null then session_id in (
                select results.session_id from {{ in_workspace('int_rule_results') }} as results
                where {{ on_the_day }} and {{ is_asked_result }}
            )
            else true
        end
    order by sessions.started_at desc, sessions.session_id desc
    limit {{ most_counted() }} + 1
) as found
limit {{ most_counted() }} + 1
