{% set procedure, status, outcome = param('procedure'), param('status'), param('outcome') %}
{% set on_the_day -%}
    day = days.day and started_at between days.first_at and days.last_at and {{ matches(session_filters()) }}
{%- endset %}
{% set is_asked_version = '(' ~ param('version') ~ ' is null or version_id = (select version_id from asked_version))' %}
{% set is_asked_rule -%}
    ({{ param('rule') }} is null or wording_key = any((select wording_keys from asked_rules)::bigint[]))
{%- endset %}
{% set is_asked_mode = matches(['failure_mode']) %}
{% set is_asked_result -%}
    is_rated and {{ matches(['procedure']) }} and {{ is_asked_rule }}
    and coalesce(status = any({{ param('rule_status') }}), true)
    and is_suppressed = coalesce({{ param('suppressed') }}, false)
{%- endset %}

with asked_version as materialized (
    select version_id from {{ ref('lettered_versions') }}
    where
        version_id = {{ param('version') }}
        or (is_counted and {{ version_label('letter_order') }} = {{ param('version') }})
),

asked_rules as materialized (
    select array_agg(wordings.wording_key) as wording_keys
    from {{ own('int_wordings') }} as wordings
    where (wordings.procedure_id, wordings.lineage_id) in (
        select
            named.procedure_id,
            named.lineage_id
        from {{ own('int_wordings') }} as named
        where named.rule_id = any({{ param('rule') }}) or named.lineage_id = any({{ param('rule') }})
    )
),

-- Findings have rows of their own, so they are far quicker to search than all rule results.
search as materialized (
    select case
        when {{ param('failure_mode') }} is not null or {{ param('suppressed') }} then 'findings'
        when {{ param('rule_status') }} <@ array['skipped', 'out_of_order', 'violated', 'unheeded'] then 'findings'
        when coalesce({{ param('rule') }}, {{ param('rule_status') }}) is not null then 'results'
        else 'nothing'
    end as among
),

days as (
    {{ newest_days_first() }}
)

-- No order of its own: days come newest first, so reading stops as soon as the page is full.
select page.*
from days
cross join lateral (
    select sessions.* from {{ own('stg_sessions') }} as sessions
    where
        {{ on_the_day }}
        and coalesce((started_at, session_id) < ({{ param('cursor_at') }}, {{ param('cursor_id') }}), true)
        and {{ is_asked_version }}
        and {{ day_may_have('daily_sessions', ['version_id'], session_filters(), is_asked_version) }}
        and (
            {{ procedure }} is not null or {{ status }} is null or status = any({{ status }})
            or ('unrated' = any({{ status }}) and {{ is_judged('status') }} and session_id not in (
                select checks.session_id from {{ own('int_checks') }} as checks
                where {{ on_the_day }} and checks.is_rated
            ))
        )
        and ({{ procedure }} is null and {{ outcome }} is null or session_id in (
            select checks.session_id from {{ own('int_session_checks') }} as checks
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
        and case (select search.among from search)
            when 'findings' then session_id in (
                select findings.session_id from {{ own('int_findings') }} as findings
                where {{ on_the_day }} and {{ is_asked_result }} and {{ is_asked_mode }}
            )
            when 'results' then session_id in (
                select results.session_id from {{ own('int_rule_results') }} as results
                where {{ on_the_day }} and {{ is_asked_result }}
            )
            else true
        end
        -- These three only skip days that the rollups rule out.
        and ({{ procedure }} is null or {{ day_may_have('daily_checks', filters=check_filters()) }})
        and ({{ param('rule') }} is null or {{ day_may_have('daily_rules', [], check_filters(), is_asked_rule) }})
        and (
            (select search.among from search) <> 'findings'
            or {{ day_may_have('daily_findings', [], check_filters(), is_asked_rule ~ ' and ' ~ is_asked_mode
                ~ ' and case when ' ~ param('suppressed') ~ ' then suppressed else findings end > 0') }}
        )
    order by sessions.started_at desc, sessions.session_id desc
    limit {{ param('limit') }} + 1
) as page
limit {{ param('limit') }} + 1
