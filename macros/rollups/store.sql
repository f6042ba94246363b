{# The select of a rollup model: whole days of its daily relation, each with the stamp it was counted under.
   Counts and stamp come from one statement, so a write in mid-refresh leaves the day stale, never wrong.

   `dbt run` counts every day that changed. The service runs the same select with refresh_workspace and
   refresh_days bound, so that a refresh need not start dbt. #}
{% macro rollup_rows() %}
    {#- Set here, because dbt_project.yml cannot read its own vars. -#}
    {{- config(indexes=rollup_indexes(model.name), enabled=var('rollups')) -}}
    {%- set name = model.name -%}
    {%- set workspace = 'coalesce(' ~ param('refresh_workspace') ~ ', span.workspace)' -%}
    with spans as (
        select
            days.workspace,
            days.day,
            {{ midnight('days.day') }} as first_at,
            {{ midnight('(days.day + 1)') }} - interval '1 microsecond' as last_at,
            {{ current_stamp(name, 'days') }} as stamp
        from {{ ref('int_days') }} as days
        where days.workspace = coalesce({{ param('refresh_workspace') }}, days.workspace)
            and coalesce(days.day = any({{ param('refresh_days') }}), true)
    )

    select
        span.workspace,
        span.day,
        case when counts.level is null then span.stamp end as stamp,
        counts.*
    from spans as span
    cross join lateral (
        select counted.*
        from ({{ count_span(name, workspace, by='levels') }}) as counted
        full join (select 1 as stamp_row) as one_more on false
    ) as counts
    {% if is_incremental() and stored_definitions() == definitions_checksum() -%}
    where not exists (
        select from {{ stored_stamps(this, workspace) }} as stored
        where stored.day = span.day and stored.stamp = span.stamp
    )
    {%- endif %}
{% endmacro %}


{% macro rollup_indexes(name) %}
    {% set indexes = [{'columns': ['workspace', 'day', 'level'] + indexed_filters(name).values() | list}] %}
    {% for column in rollups()[name].searched_by %}
        {% do indexes.append({'columns': ['workspace', column, 'level', 'day']}) %}
    {% endfor %}
    {{ return(indexes) }}
{% endmacro %}


{# Runs after each rollup model. #}
{% macro prepare_rollup() %}
    {% if execute %}
        {% do run_query('comment on table ' ~ this ~ " is '" ~ definitions_checksum() ~ "'") %}
        {% do distribute_by_workspace() %}
    {% endif %}
{% endmacro %}


{# Days stored under other definitions must be counted again. `tallymark build` starts from an empty schema;
   these two keep a developer's own schema right under a plain `dbt run`. #}
{% macro definitions_checksum() %}
    {# Only the views upstream: at this point of a run, any other may be dropped or not yet rebuilt. #}
    {% set upstream = model.depends_on.nodes | list %}
    {% for node_id in upstream if node_id in graph.nodes %}
        {% do upstream.extend(graph.nodes[node_id].depends_on.get('nodes', []) | reject('in', upstream) | list) %}
    {% endfor %}
    {% set views = run_query(
        "select md5(string_agg(definition, '' order by viewname)) from pg_views"
        ~ " where schemaname = '" ~ this.schema ~ "' and 'model.tallymark.' || viewname in ('" ~ upstream | join("', '") ~ "')"
    )[0][0] %}
    {% set seeds = graph.nodes.values() | selectattr('resource_type', 'eq', 'seed') | map(attribute='checksum') | list %}
    {{ return(local_md5(views ~ seeds ~ count_span(model.name, 'workspace', by='levels'))) }}
{% endmacro %}


{% macro stored_definitions() %}
    {{ return(run_query("select obj_description('" ~ this ~ "'::regclass, 'pg_class')")[0][0]) }}
{% endmacro %}
