{# A check's result, from the tallies of its rule results. #}
{% macro default__result_from_rules(violated, skipped, skipped_required, out_of_order) -%}
    case
        when {{ violated }} > 0 then 'deviated'
        when steps = not_applicable and (steps > 0 or never_rules = 0) then 'not_measurable'
        when {{ skipped_required }} > 0 or ({{ skipped }} > 0 and goal_reached is not true) then 'deviated'
        when {{ skipped }} > 0 or {{ out_of_order }} > 0 or not_reached > 0 then 'partial'
        else 'followed'
    end
{%- endmacro %}


{# The sender's result stands, unless suppressing a step or never finding makes it milder. #}
{% macro default__check_result(sent, from_rules, has_suppressed_fail) -%}
    case
        when {{ sent }} is null then {{ from_rules }}
        when {{ has_suppressed_fail }} and {{ sent }} in ('deviated', 'partial')
            and {{ tallymark.severity(from_rules) }} < {{ tallymark.severity(sent) }} then {{ from_rules }}
        else {{ sent }}
    end
{%- endmacro %}


{% macro default__severity(result) -%}
    case {{ result }} when 'deviated' then 3 when 'partial' then 2 when 'followed' then 1 else 0 end
{%- endmacro %}


{% macro default__is_measurable(result) -%}
    {{ result }} <> 'not_measurable'
{%- endmacro %}


{% macro default__is_judged(session_status) -%}
    {{ session_status }} in ('checked', 'incomplete')
{%- endmacro %}


{% macro is_in_progress(session_status) -%}
    {{ session_status }} in ('open', 'received', 'routed')
{%- endmacro %}


{# Whether a check's result, if it has one, counts. A finding carries the same three columns. #}
{% macro default__is_ratable(check) -%}
    ({{ tallymark.is_judged(check ~ '.session_status') }} and {{ check }}.applicable and {{ check }}.excluded_reason is null)
{%- endmacro %}


{% macro default__result_from_score(score) -%}
    case when {{ score }} >= {{ tallymark.get_var('pass_score') }} then 'followed' when {{ score }} is not null then 'deviated' end
{%- endmacro %}


{% macro has_result(check) -%}
    (
        ({{ check }}.result is not null or {{ check }}.statuses <> '' or {{ check }}.score is not null)
        and {{ check }}.applicable and {{ check }}.excluded_reason is null
    )
{%- endmacro %}


{% macro default__is_rated(check) -%}
    ({{ tallymark.is_judged(check ~ '.session_status') }} and {{ tallymark.has_result(check) }})
{%- endmacro %}


{# The check whose result is the session's outcome: its worst, or under a procedure filter, that procedure's. #}
{% macro stands_for_session() -%}
    (is_rated and coalesce(procedure_id = {{ tallymark.param('procedure') }}, is_worst))
{%- endmacro %}
