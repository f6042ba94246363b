{# For `cross join`: the request's newest findings of a row's wording and failure mode, by which they are indexed. #}
{% macro newest_findings_of(row, where, most, model='int_finding_results') -%}
    lateral (
        select * from (
            select workspace, session_id, started_at, release, rule_id, status, override_correct, reason, evidence
            from {{ tallymark.in_workspace(ref('tallymark', model)) }} as findings
            where
                findings.wording_key = {{ row }}.wording_key
                and coalesce(findings.failure_mode, '') = coalesce({{ row }}.failure_mode, '')
                and findings.started_at between {{ tallymark.requested('first_at') }} and {{ tallymark.requested('last_at') }}
                and {{ tallymark.in_scope() }}
                and {{ tallymark.is_ratable('findings') }}
                and {{ where }}
            {#- The index's own order. Asked for both columns, the planner may sort every finding. #}
            order by findings.started_at desc fetch first ({{ most }}) rows with ties
        ) as newest
        order by started_at desc, session_id desc limit {{ most }}
    )
{%- endmacro %}
