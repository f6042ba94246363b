{# Just after a load there are no statistics, and a nested loop chosen then would take a day's rows squared. #}
{% macro get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) -%}
    {%- call statement('planner_settings') -%}
        set local citus.propagate_set_commands = 'local';
        {%- for setting, value in tallymark.planner_settings().items() %}
        set local {{ setting }} = {{ value }};
        {%- endfor %}
    {%- endcall -%}
    {#- On Citus a test looks at one workspace's shard. #}
    {%- if tallymark.is_distributed() %}
        {%- do run_query('select ' ~ tallymark.route_to(tallymark.newest_workspace())) %}
    {%- endif %}
    {{ dbt.default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) }}
{%- endmacro %}


{# dbt reads a fixture's types from information_schema, which calls every array type ARRAY. #}
{% macro get_columns_for_unit_tests(relation) -%}
    {% set columns = run_query(
        "select attname, format_type(atttypid, null) from pg_attribute"
        ~ " where attrelid = to_regclass('" ~ relation ~ "') and attnum > 0 order by attnum"
    ) %}
    {{ return(sql_convert_columns_in_relation(columns)) }}
{%- endmacro %}


{# dbt learns a unit test's types from a temporary table, which the role may not make. It drops an ordinary one too. #}
{% macro make_temp_relation(base_relation, suffix='__dbt_tmp') %}
    {% set relation = dbt.make_temp_relation(base_relation, suffix) %}
    {{ return(relation.incorporate(path={'schema': tallymark.own_schema()}) if model.resource_type == 'unit_test' else relation) }}
{% endmacro %}


{% macro get_create_table_as_sql(temporary, relation, sql) -%}
    {{ dbt.get_create_table_as_sql(temporary and model.resource_type != 'unit_test', relation, sql) }}
{%- endmacro %}
