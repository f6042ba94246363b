{# The failure mode's latest verdict, else the latest on the lineage. `review` is a row of int_reviewed_wordings. #}
{% macro verdict_in_force(review, failure_mode) -%}
    coalesce({{ review }}.mode_verdicts ->> {{ failure_mode }}, {{ review }}.lineage_verdict)
{%- endmacro %}


{# An override has the last word on whether the checker was right. What is acceptable stays suppressed either way. #}
{% macro is_suppressed(verdict, override_correct) -%}
    (
        {{ verdict }} is not distinct from 'acceptable'
        or not coalesce({{ override_correct }}, {{ verdict }} is distinct from 'checker_wrong')
    )
{%- endmacro %}
