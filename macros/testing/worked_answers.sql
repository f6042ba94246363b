{# A test that a served model gives the answers in the call block, which is JSON, for the worked workspace. #}
{% macro worked_answers(served_model, for_any_definitions=false) %}
    {{ config(tags=['worked'], enabled=for_any_definitions or not tallymark.overridden_definitions()) }}
    -- depends_on: {{ ref('tallymark', 'worked_rows') }}
    select * from {{ tallymark.engine_relation('compare_worked_answers') }}(
        (select statement from {{ tallymark.statement_of(served_model) }}), $quoted${{ caller() }}$quoted$
    )
{% endmacro %}


{# What the answers were worked out with, whatever the project's vars are now. #}
{% macro worked_thresholds() %}
    {{ return({
        'min_n': 10, 'flag_points': 5, 'z': 1.96, 'z_power': 0.8416212335729143, 'z_one_sided': 1.6448536269514722,
        'tolerance': 10, 'error_budget': 0.05, 'sample_ratio_p': 0.001, 'daily_trend_days': 31,
        'top_failing_rules': 2, 'top_recent_findings': 5, 'top_pattern_sessions': 12, 'top_pattern_examples': 3,
        'top_versions': 5, 'top_costs': 10, 'few_values': 100, 'mover_values': 150, 'most_masks': 4,
        'min_prompt_calls': 5, 'low_quality': 0.5, 'bloat_factor': 2, 'min_audits': 5, 'must_audit_share': 0.2,
        'alert_error_budget': 0.01, 'budget_alert_pcts': [80, 100], 'top_overrides': 50,
        'top_movers': 5, 'mover_p': 0.02, 'mover_growth': 1.05, 'top_reasons': 10, 'top_case_sessions': 100,
    }) }}
{% endmacro %}


{# Compiled SQL with the worked thresholds, and with `/*:name*/null` for each parameter. #}
{% macro as_worked(sql) %}
    {% set worked = namespace(sql=tallymark.replace_parameters(sql, '/*:\\1*/null')) %}
    {% for name, value in tallymark.worked_thresholds().items() %}
        {% set worked.sql = worked.sql.replace(tallymark.threshold(name), tallymark.marked(name, value)) %}
    {% endfor %}
    {{ return(worked.sql) }}
{% endmacro %}
