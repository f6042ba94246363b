{# The definitions that a team which installs the package can override, with a macro `default__NAME` of its own.
   Tallymark's `default__NAME` is in the files beside this one, or in statistics/. #}

{% macro result_from_rules(violated, skipped, skipped_required, out_of_order) -%}
    {{ tallymark.in_force(adapter.dispatch('result_from_rules', 'tallymark'))(violated, skipped, skipped_required, out_of_order) }}
{%- endmacro %}

{% macro check_result(sent, from_rules, has_suppressed_fail) -%}
    {{ tallymark.in_force(adapter.dispatch('check_result', 'tallymark'))(sent, from_rules, has_suppressed_fail) }}
{%- endmacro %}

{% macro result_from_score(score) -%}
    {{ tallymark.in_force(adapter.dispatch('result_from_score', 'tallymark'))(score) }}
{%- endmacro %}

{% macro severity(result) -%}
    {{ tallymark.in_force(adapter.dispatch('severity', 'tallymark'))(result) }}
{%- endmacro %}

{% macro is_measurable(result) -%}
    {{ tallymark.in_force(adapter.dispatch('is_measurable', 'tallymark'))(result) }}
{%- endmacro %}

{% macro is_judged(session_status) -%}
    {{ tallymark.in_force(adapter.dispatch('is_judged', 'tallymark'))(session_status) }}
{%- endmacro %}

{% macro is_ratable(check) -%}
    {{ tallymark.in_force(adapter.dispatch('is_ratable', 'tallymark'))(check) }}
{%- endmacro %}

{% macro is_rated(check) -%}
    {{ tallymark.in_force(adapter.dispatch('is_rated', 'tallymark'))(check) }}
{%- endmacro %}

{% macro is_pass(status) -%}
    {{ tallymark.in_force(adapter.dispatch('is_pass', 'tallymark'))(status) }}
{%- endmacro %}

{% macro is_fail(status) -%}
    {{ tallymark.in_force(adapter.dispatch('is_fail', 'tallymark'))(status) }}
{%- endmacro %}

{% macro is_finding(status) -%}
    {{ tallymark.in_force(adapter.dispatch('is_finding', 'tallymark'))(status) }}
{%- endmacro %}

{% macro verdict_in_force(lineage_verdict, mode_verdicts, failure_mode) -%}
    {{ tallymark.in_force(adapter.dispatch('verdict_in_force', 'tallymark'))(lineage_verdict, mode_verdicts, failure_mode) }}
{%- endmacro %}

{% macro is_suppressed(verdict, override_correct) -%}
    {{ tallymark.in_force(adapter.dispatch('is_suppressed', 'tallymark'))(verdict, override_correct) }}
{%- endmacro %}

{% macro can_suppress(verdict) -%}
    {{ tallymark.in_force(adapter.dispatch('can_suppress', 'tallymark'))(verdict) }}
{%- endmacro %}

{% macro percent(part, whole) -%}
    {{ tallymark.in_force(adapter.dispatch('percent', 'tallymark'))(part, whole) }}
{%- endmacro %}

{% macro percent_change(current, prior) -%}
    {{ tallymark.in_force(adapter.dispatch('percent_change', 'tallymark'))(current, prior) }}
{%- endmacro %}

{% macro wilson_interval(passes, n) -%}
    {{ tallymark.in_force(adapter.dispatch('wilson_interval', 'tallymark'))(passes, n) }}
{%- endmacro %}

{% macro is_thin(n) -%}
    {{ tallymark.in_force(adapter.dispatch('is_thin', 'tallymark'))(n) }}
{%- endmacro %}

{% macro delta_points(a_passes, a_n, b_passes, b_n) -%}
    {{ tallymark.in_force(adapter.dispatch('delta_points', 'tallymark'))(a_passes, a_n, b_passes, b_n) }}
{%- endmacro %}

{% macro comparison_flag(delta, a_interval, b_interval) -%}
    {{ tallymark.in_force(adapter.dispatch('comparison_flag', 'tallymark'))(delta, a_interval, b_interval) }}
{%- endmacro %}

{% macro two_proportion_p(a_passes, a_n, b_passes, b_n) -%}
    {{ tallymark.in_force(adapter.dispatch('two_proportion_p', 'tallymark'))(a_passes, a_n, b_passes, b_n) }}
{%- endmacro %}

{% macro sessions_needed(passes, n) -%}
    {{ tallymark.in_force(adapter.dispatch('sessions_needed', 'tallymark'))(passes, n) }}
{%- endmacro %}

{% macro mean_score(score, scored) -%}
    {{ tallymark.in_force(adapter.dispatch('mean_score', 'tallymark'))(score, scored) }}
{%- endmacro %}

{% macro call_cost(calls, rates) -%}
    {{ tallymark.in_force(adapter.dispatch('call_cost', 'tallymark'))(calls, rates) }}
{%- endmacro %}

{% macro token_cost(calls, rates) -%}
    {{ tallymark.in_force(adapter.dispatch('token_cost', 'tallymark'))(calls, rates) }}
{%- endmacro %}

{% macro was_refused(calls) -%}
    {{ tallymark.in_force(adapter.dispatch('was_refused', 'tallymark'))(calls) }}
{%- endmacro %}

{% macro version_label(position) -%}
    {{ tallymark.in_force(adapter.dispatch('version_label', 'tallymark'))(position) }}
{%- endmacro %}
