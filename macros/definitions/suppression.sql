{# The failure mode's latest verdict, else the latest on the lineage. #}
{% macro default__verdict_in_force(lineage_verdict, mode_verdicts, failure_mode) -%}
    coalesce({{ mode_verdicts }} ->> {{ failure_mode }}, {{ lineage_verdict }})
{%- endmacro %}


{# An override has the last word on whether the checker was right. What is acceptable stays suppressed either way. #}
{% macro default__is_suppressed(verdict, override_correct) -%}
    (
        {{ verdict }} is not distinct from 'acceptable'
        or not coalesce({{ override_correct }}, {{ verdict }} is distinct from 'checker_wrong')
    )
{%- endmacro %}


{# Whether a verdict treats any finding differently from no verdict at all. #}
{% macro default__can_suppress(verdict) -%}
    exists (
        select from unnest(array[null, true, false]) as overrides (correct)
        where {{ tallymark.is_suppressed(verdict, 'overrides.correct') }} <> {{ tallymark.is_suppressed('null', 'overrides.correct') }}
    )
{%- endmacro %}


{# The verdict in force on a finding, from its procedure's row of int_suppressions. Null where it changes nothing. #}
{% macro suppressing_verdict(suppressions, finding) -%}
    {%- set key = finding ~ '.wording_key::text' -%}
    {{ tallymark.verdict_in_force(
        suppressions ~ '.lineage_verdicts ->> ' ~ key, suppressions ~ '.mode_verdicts -> ' ~ key, finding ~ '.failure_mode'
    ) }}
{%- endmacro %}
