{# For a model that the service runs with a request's parameters. PostgreSQL checks its SQL, which is kept in the view
   NAME__sql for the worked answers to run; one that does not call `respond` answers with its rows. The model's own view
   has its rows, or its answer's fields, for dbt's tests and catalog. It runs the SQL as text, and so holds on to no table. #}
{% materialization served, adapter='postgres' %}
    {%- set relation = this.incorporate(type='view') -%}
    {%- set inlined = namespace(sql=sql) -%}
    {%- for step in model.extra_ctes if not step.id.startswith('model.tallymark.') -%}
        {%- set inlined.sql = inlined.sql.replace(step.sql, step.sql.replace(' as (', ' as not materialized (', 1)) -%}
    {%- endfor -%}
    {%- set answer = inlined.sql.replace(tallymark.param('endpoint'), tallymark.as_literal(model.name, 'text') ~ '::text') -%}
    {#- Without the database's name, so that the views work in a copy of it. -#}
    {%- set answer = answer.replace('"' ~ this.database ~ '"."', '"') -%}
    {%- set rows = tallymark.engine_relation('tested_rows') ~ '($quoted$' ~ answer ~ '$quoted$)' -%}
    {%- set responds = 'macro.tallymark.respond' in model.depends_on.macros -%}
    {%- do run_query('drop view if exists ' ~ relation ~ ' cascade') -%}
    {%- if responds -%}
        {%- do run_query('prepare served_model as ' ~ answer ~ '\n; deallocate served_model') -%}
        {%- set select -%}
            select {{ 'answer.body' if not model.columns else 'fields.*' }} from {{ rows }} as answer (status int, body json)
            {%- if model.columns %}
            cross join json_to_record(body) as fields (
                {%- for column in model.columns.values() if '.' not in column.name %}
                {{ adapter.quote(column.name) }} {{ column.data_type if column.data_type in (
                    'text', 'int', 'integer', 'bigint', 'numeric', 'boolean', 'date', 'timestamptz'
                ) else 'jsonb' }}{{ ',' if not loop.last }}
                {%- endfor %}
            )
            {%- endif %}
            where answer.status = 200
        {%- endset -%}
    {%- else -%}
        {%- do run_query('create table ' ~ relation ~ ' as select * from (\n' ~ answer ~ '\n) as found with no data') -%}
        {%- set columns = run_query(
            "select string_agg(format('%I %s', attname, format_type(atttypid, atttypmod)), ', ' order by attnum)"
            ~ " from pg_attribute where attrelid = '" ~ relation ~ "'::regclass and attnum > 0"
        )[0][0] -%}
        {%- do run_query('drop table ' ~ relation) -%}
        {%- set select = 'select * from ' ~ rows ~ ' as found (' ~ columns ~ ')' -%}
        {%- set answer = "select 200, json_build_object('rows', array(select found from (\n"
            ~ answer ~ '\n) as found order by found::text collate "C"))' -%}
    {%- endif -%}
    {% do run_query('create view ' ~ relation ~ ' as ' ~ select) %}
    {% call statement('main') %}
        create or replace view {{ tallymark.statement_of(relation) }} as
        select $quoted${{ tallymark.as_worked(answer) }}$quoted$::text as statement
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% macro statement_of(served_model) -%}
    {{ served_model.incorporate(path={'identifier': served_model.identifier ~ '__sql'}) }}
{%- endmacro %}


{# The workspace with the newest record, and the 30 days up to that; but the `params` var comes first. #}
{% macro create_tested_rows() %}
    create or replace function {{ tallymark.engine_relation('tested_rows') }}(_statement text) returns setof record language plpgsql
    {{ tallymark.planner_clauses() }} as $$
    declare
        _workspace text := substring(_statement from '/\*:workspace\*/''([^'']*)''');
        _end timestamptz;
    begin
        select workspace, slot + interval '15 minutes' into _workspace, _end from tallymark_raw.changes
        where topic in ('sessions', 'calls') and slot <= now() and workspace = coalesce(_workspace, workspace)
        order by slot desc limit 1;
        perform {{ tallymark.route_to('_workspace') }};
        _statement := replace(_statement, '/*:workspace*/null', quote_nullable(_workspace));
        _statement := replace(_statement, '/*:now*/null', quote_nullable(_end));
        return query execute replace(_statement, '/*:window*/null', quote_literal('30d'));
    end
    $$
{% endmacro %}
