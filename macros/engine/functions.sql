{# Runs before every dbt command: the engine's tables, and the functions for what needs a loop. #}
{% macro prepare_schema() %}
    {% if execute and tallymark.can_build() %}
        {% call tallymark.run_statements() %}
            create schema if not exists {{ tallymark.engine_schema() }};
            {{ tallymark.create_engine_tables() }}
            {{ tallymark.create_first_rule() }}; {{ tallymark.create_tested_rows() }};
            {{ tallymark.create_chi_squared_tail() }}; {{ tallymark.create_exact_tail() }};
            {{ tallymark.bitmap_functions() }} {{ tallymark.stretch_functions() }}
            {{ tallymark.refresh_functions() }} {{ tallymark.correction_functions() }}
            {{ tallymark.create_routing() if tallymark.is_distributed() }}
        {% endcall %}
        {% for table in ['state', 'stretches', 'labels', 'bitmaps'] %}
            {% do tallymark.distribute(tallymark.engine_relation('rollup_' ~ table)) %}
        {% endfor %}
        {% do run_query('commit') %}
        {% if tallymark.overridden_definitions() %}
            {% do log(
                "Tallymark's worked answers are switched off, since this project overrides "
                ~ tallymark.overridden_definitions() | join(', ') ~ '. Test your definitions yourself.', info=true
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Runs the statements in the call block, each alone: Citus forwards the whole text that one came in to its workers. #}
{% macro run_statements() %}
    {% for statement in modules.re.findall('(?s)(?:[$][$].*?[$][$]|[^;])+', caller()) if statement | trim %}
        {% do run_query(statement) %}
    {% endfor %}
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


{% macro create_engine_tables() %}
    {%- set own = tallymark.engine_schema() -%}
    {%- if run_query("select to_regclass('" ~ own ~ ".rollup_bitmaps') is null")[0][0] -%}
    drop table if exists {{ own }}.stored_measures, {{ own }}.rollup_state;
    create sequence {{ own }}.stretch_numbers;

    create table {{ own }}.stored_measures (
        measure text primary key,
        time text not null,
        dimensions text[] not null,
        topics text[] not null,
        review_topics text[] not null,
        is_correctable boolean not null
    );

    create table {{ own }}.rollup_state (
        workspace text collate "C",
        measure text,
        time text not null,
        topics text[] not null,
        basis text not null,
        sequence bigint not null,
        pending tstzmultirange not null,
        primary key (workspace, measure)
    );

    create table {{ own }}.rollup_stretches (
        workspace text collate "C",
        stretch bigint,
        time text not null,
        during tstzmultirange not null,
        extent tstzrange not null,
        sign int not null,
        left_out text[] not null,
        is_correction boolean not null default false,
        repack_at timestamptz,
        primary key (workspace, stretch)
    );

    create table {{ own }}.rollup_labels (
        workspace text collate "C",
        stretch bigint,
        name text collate "C",
        first_digit int not null,
        size int not null,
        digits int not null,
        "values" text[] collate "C" not null,
        codes int[] not null,
        primary key (workspace, stretch, name)
    );

    create table {{ own }}.rollup_bitmaps (
        workspace text collate "C",
        stretch bigint,
        measure text collate "C",
        name text collate "C",
        digit int,
        bits varbit not null
    );
    create index on {{ own }}.rollup_bitmaps (workspace, stretch, measure, name);

    -- Reading them compressed takes longer than the rest of an answer.
    alter table {{ own }}.rollup_labels alter "values" set storage external;
    alter table {{ own }}.rollup_bitmaps alter bits set storage external;
    {%- endif %}
{% endmacro %}


{% macro engine_schema() -%}
    {{ adapter.quote(tallymark.own_schema()) }}
{%- endmacro %}


{# The qualified name of one of the engine's tables or functions. #}
{% macro engine_relation(name) -%}
    {{ tallymark.engine_schema() }}.{{ name }}
{%- endmacro %}
