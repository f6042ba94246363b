{# Just after a load there are no statistics, and a nested loop chosen then would take a day's rows squared. #}
{% macro get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) -%}
    {%- do tallymark.set_planner() %}
    {#- On Citus a test looks at one workspace's shard. #}
    {%- if tallymark.is_distributed() %}
        {%- do run_query('select ' ~ tallymark.route_to(tallymark.newest_workspace())) %}
    {%- endif %}
    {{ dbt.default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) }}
{%- endmacro %}


{# dbt calls this for `dbt show`. A model that takes a request is asked about the newest workspace, unless the `params`
   var names one. An endpoint's body is printed too, since dbt's table cuts each value to 20 characters. #}
{% macro get_show_sql(compiled_code, sql_header, limit) %}
    {% set sql = compiled_code.replace(tallymark.param('endpoint'), tallymark.as_literal(model.name, 'text') ~ '::text') %}
    {% set is_read_by_a_person = invocation_args_dict.get('output') != 'json' %}
    {% if tallymark.param('workspace') in sql and 'workspace' not in var('params', {}) %}
        {% set workspace = tallymark.newest_workspace() %}
        {% set sql = sql.replace(tallymark.param('workspace'), workspace ~ '::text') %}
        {% do log('Workspace ' ~ workspace ~ ". For another, give --vars '{params: {workspace: NAME}}'", info=is_read_by_a_person) %}
    {% endif %}
    {% if tallymark.param('workspace') in compiled_code %}
        {% do tallymark.set_planner() %}
    {% endif %}
    {% if is_read_by_a_person and 'macro.tallymark.respond' in model.depends_on.macros %}
        {% set status, body = run_query('select status, jsonb_pretty(body::jsonb) from (' ~ sql ~ ') as answer')[0] %}
        {% do print(body) %}
        {% set sql = 'select ' ~ status ~ ' as status' %}
    {% endif %}
    {{ dbt.get_show_sql(sql, sql_header, limit) }}
{% endmacro %}


{% macro set_planner() %}
    {% call statement('planner_settings') %}
        set local citus.propagate_set_commands = 'local'; {{ tallymark.planner_clauses('set local {} = {};') }}
    {% endcall %}
{% endmacro %}


{% macro planner_clauses(clause='set {} = {}') -%}
    {% for setting in tallymark.get_var('planner_settings').items() %}{{ clause.format(*setting) }} {% endfor %}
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
