{# Runs before every dbt command: the engine's two tables, and the functions for what needs a loop. #}
{% macro prepare_schema() %}
    {% if execute and tallymark.can_build() %}
        {% for statement in [
            'create schema if not exists ' ~ tallymark.engine_schema(),
            tallymark.create_state_tables(),
            tallymark.create_first_rule(),
            tallymark.create_chi_squared_tail(),
            tallymark.create_exact_tail(),
            tallymark.create_span_functions(),
            tallymark.create_dearest(),
            tallymark.create_refresh_functions(),
            tallymark.create_correction_functions(),
        ] %}
            {% do run_query(statement) %}
        {% endfor %}
        {% do tallymark.create_routing() %}
        {% do tallymark.distribute_by_workspace(tallymark.engine_relation('rollup_state')) %}
        {% do run_query('commit') %}
    {% endif %}
{% endmacro %}


{# Says what is wrong, unless the command selects nothing of Tallymark's: a team's other runs must go on. #}
{% macro can_build() %}
    {% set is_migrated = run_query("select to_regclass('tallymark_raw.changes') is not null")[0][0] %}
    {% for id in selected_resources if id.startswith('model.tallymark.') %}
        {% if not is_migrated %}
            {{ exceptions.raise_compiler_error("Tallymark's raw tables are missing or old: run `tallymark migrate`") }}
        {% elif graph.nodes['model.tallymark.request'].config.materialized != 'ephemeral' %}
            {{ exceptions.raise_compiler_error(
                "a `+materialized` right under `models:` overrides Tallymark's: move it under your project's name"
            ) }}
        {% endif %}
    {% endfor %}
    {{ return(is_migrated) }}
{% endmacro %}


{% macro create_state_tables() %}
    create table if not exists {{ tallymark.engine_relation('stored_measures') }} (
        measure text primary key,
        topics text[] not null,
        correctable_topics text[] not null
    );

    create table if not exists {{ tallymark.engine_relation('rollup_state') }} (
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
    {{ adapter.quote(tallymark.own_schema()) }}
{%- endmacro %}


{# The qualified name of one of the engine's tables or functions. #}
{% macro engine_relation(name) -%}
    {{ tallymark.engine_schema() }}.{{ name }}
{%- endmacro %}
