{# For a model that the service runs with a request's parameters. PostgreSQL checks its SQL, which is then kept as the
   one value of a view, for the worked answers to run. A model that does not call `respond` answers with its rows. #}
{% materialization served, adapter='postgres' %}
    {%- set relation = this.incorporate(type='view') -%}
    {%- set answer = sql.replace(tallymark.param('endpoint'), tallymark.as_literal(model.name, 'text') ~ '::text') -%}
    {%- if 'macro.tallymark.respond' not in model.depends_on.macros -%}
        {%- set answer = "select 200, json_build_object('rows', array(select found from (\n"
            ~ answer ~ '\n) as found order by found::text collate "C"))' -%}
    {%- endif -%}
    {% call statement('check') %}
        prepare served_model as {{ answer }};
        deallocate served_model
    {% endcall %}
    {% call statement('main') %}
        create or replace view {{ relation }} as select {{ tallymark.dollar_quoted(tallymark.as_worked(answer)) }}::text as statement
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% macro dollar_quoted(text) -%}
    $quoted${{ text }}$quoted$
{%- endmacro %}
