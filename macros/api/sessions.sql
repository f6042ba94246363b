{% macro session_columns(session) -%}
    {{ tallymark.fields_of_macro(tallymark.session_columns, session ~ '.', version=session ~ '.version_id') }}
{%- endmacro %}


{# A model, cut down to the session that the request names. #}
{% macro in_session(model) -%}
    (select * from {{ tallymark.in_workspace(model) }} as records where session_id = {{ tallymark.param('session_id') }})
{%- endmacro %}


{# The conditions of a search for sessions. #}
{% macro is_asked_version() -%}
    ({{ tallymark.param('version') }} is null or version_id = (select version_id from {{ ref('tallymark', 'asked_version') }}))
{%- endmacro %}


{% macro is_asked_wording() -%}
    ({{ tallymark.param('rule') }} is null or wording_key = any(array(select wording_key from {{ ref('tallymark', 'asked_wordings') }})))
{%- endmacro %}


{% macro is_asked_result() -%}
    is_rated and {{ tallymark.matches(['procedure']) }} and {{ tallymark.is_asked_wording() }}
    and coalesce(status = any({{ tallymark.param('rule_status') }}), true)
    and is_suppressed = ({{ tallymark.param('suppressed') }} is not null)
{%- endmacro %}


{# Findings have rows of their own, so they are far quicker to search than all rule results. #}
{% macro is_among_findings() -%}
    (
        {{ tallymark.param('failure_mode') }} is not null or {{ tallymark.param('suppressed') }} is not null
        or ({{ tallymark.param('rule_status') }} is not null and (
            select bool_and({{ tallymark.is_finding('asked') }}) from unnest({{ tallymark.param('rule_status') }}) as asked
        ))
    )
{%- endmacro %}
