{# Runs before every dbt command: the engine's two tables, and the functions for what needs a loop. #}
{% macro prepare_schema() %}
    {% if execute %}
        {% for statement in [
            'create schema if not exists ' ~ engine_schema(),
            create_state_tables(),
            create_first_rule(),
            create_chi_squared_tail(),
            create_exact_tail(),
            create_span_functions(),
            create_dearest(),
            create_refresh_functions(),
            create_correction_functions(),
        ] %}
            {% do run_query(statement) %}
        {% endfor %}
        {% do create_routing() %}
        {% do distribute_by_workspace(engine_relation('rollup_state')) %}
        {% do run_query('commit') %}
    {% endif %}
{% endmacro %}


{% macro create_state_tables() %}
    create table if not exists {{ engine_relation('stored_measures') }} (
        measure text primary key,
        topics text[] not null,
        correctable_topics text[] not null
    );

    create table if not exists {{ engine_relation('rollup_state') }} (
        workspace text collate "C" not null,
        measure text not null,
        topics text[] not null,
        basis text not null,
        zone text not null,
        sequence bigint not null,
        pending tstzmultirange not null default '{(,)}',
        corrected tstzmultirange not null default '{}',
        sliced text[] not null default '{}',
        crowded text[] not null default '{}',
        primary key (workspace, measure)
    );
{% endmacro %}


{% macro engine_schema() -%}
    {{ adapter.quote(target.schema) }}
{%- endmacro %}


{# The qualified name of one of the engine's tables or functions. #}
{% macro engine_relation(name) -%}
    {{ engine_schema() }}.{{ name }}
{%- endmacro %}


{% macro function_name(name) -%}
    {{ engine_relation(name) }}
{%- endmacro %}
