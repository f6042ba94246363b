{% macro rule_kind(status) -%}
    case
        when {{ status }} in ('ok', 'violated') then 'never'
        when {{ status }} in ('present', 'unheeded', 'absent') then 'warning'
        else 'step'
    end
{%- endmacro %}


{% macro default__is_pass(status) -%}
    {{ status }} in ('done', 'ok')
{%- endmacro %}


{% macro default__is_fail(status) -%}
    {{ status }} in ('skipped', 'out_of_order', 'violated')
{%- endmacro %}


{% macro is_not_counted(status) -%}
    {{ status }} in ('not_reached', 'not_applicable')
{%- endmacro %}


{% macro is_present(status) -%}
    {{ status }} in ('present', 'unheeded')
{%- endmacro %}


{% macro default__is_finding(status) -%}
    ({{ tallymark.is_fail(status) }} or {{ status }} = 'unheeded')
{%- endmacro %}
