{# A row for each layer and span of a workspace's rollups whose sums are wrong, among the days from `since` that are
   neither stale nor waiting for corrections. A day is held to the measure's view, and a week to its stored days. #}
{% macro damaged_rollups(workspace, since) %}
    select null::text as damage where false
    {%- for node in (graph.nodes.values() if execute else []) if node.resource_type == 'model' and node.fqn[:2] == ['tallymark', 'measures'] %}
    {%- set measure = tallymark.describe_measure(node.name) %}
    {%- set sums = measure.aggregates.items() | selectattr('1.function', 'eq', 'sum') | map('first') | list %}
    {%- set keys = (['span', 'layer', 'lower(during)'] + measure.key_columns) | join(', ') %}
    {%- set columns = (measure.key_columns + sums) | join(', ') %}
    {%- set stored = tallymark.of_workspace(measure.rollup, workspace) %}
    {%- if sums %}
    union all (
        with periods as materialized ({{ tallymark.settled_periods(measure, workspace, since) }}),

        stored as materialized (
            select during, stored.* from periods cross join lateral (
                select * from {{ stored }} as stored
                where span = any(periods.spans) and {{ tallymark.between_instants(measure.time, 'lower(during)', 'upper(during)') }}
                offset 0
            ) as stored
        ),

        layers as (
            select during, unnest(spans) as span, 'total' as layer from periods where 10080 <> all(spans)
            {%- if measure.is_sliced %}
            union all
            select during, span, 'dimensions' from periods, unnest(spans) as span
            where span between {{ measure.shortest_sliced }} and 1440
            union all
            select distinct during, short.span, 'attr.' || name
            from stored, unnest(sliced) as name, unnest(array{{ measure.spans }}) as short (span)
            where stored.span = 1440 and short.span between {{ measure.shortest_sliced }} and 1440
            {%- endif %}
        ),

        signed as (
            select 1 as sign, during, span, layer, {{ columns }} from stored
            union all
            select -1, during, span, layer, {{ columns }} from layers inner join (
                select periods.during, records.*
                from periods, {{ tallymark.utc_days_of('periods.during') }}, lateral (
                    select {{ columns }} from {{ tallymark.of_workspace(node.relation_name, workspace) }} as records
                    where day = days.day and {{ tallymark.between_instants(measure.time, 'lower(part.during)', 'upper(part.during)') }}
                    offset 0
                ) as records
                where 10080 <> all(spans)
            ) as records using (during)
            union all
            select -1, during, 10080, layer, {{ columns }} from periods cross join lateral (
                select * from {{ stored }} as days
                where span = 1440 and {{ tallymark.between_instants(measure.time, 'lower(during)', 'upper(during)') }}
                offset 0
            ) as days
            where spans = '{10080}'
        )

        select distinct format('{{ node.name }}, layer %s, span %s, from %s', layer, span, lower(during))
        from signed
        group by {{ keys }}
        having {% for name in sums %}abs(sum(sign * {{ name }})) > 1e-9{{ ' or ' if not loop.last }}{% endfor %}
    )
    {%- endif %}
    {%- endfor %}
{% endmacro %}


{# The days and weeks with records from `since` whose rollup is up to date, each with the spans that it is stored in. #}
{% macro settled_periods(measure, workspace, since) %}
    {%- set span_start = tallymark.engine_relation('span_start') -%}
    {%- set created_at = '(select created_at from tallymark_raw.workspaces where workspace = ' ~ workspace ~ ')' -%}
    {%- set zone = "coalesce((select timezone from tallymark_raw.settings where workspace = " ~ workspace ~ "), 'UTC')" -%}
    select distinct periods.during, lengths.spans
    from ({{ tallymark.stale_times(workspace, 'tallymark_raw.changes', tallymark.rollup_basis(created_at, zone, 'tallymark_raw.deployment')) }}) as state
    cross join {{ tallymark.of_workspace('tallymark_raw.changes', workspace) }} as changes
    cross join (
        values (1440, array{{ measure.spans | select('le', 1440) | list }}){{ ', (10080, array[10080])' if 10080 in measure.spans }}
    ) as lengths (minutes, spans)
    cross join lateral (
        select tstzrange({{ span_start }}(slot, minutes, {{ zone }}), {{ span_start }}(slot, minutes, {{ zone }}, 1)) as during
        where isfinite(slot)
        offset 0
    ) as periods
    where state.measure = '{{ measure.name }}' and slot >= {{ since }} and not during && (state.stale + state.corrected)
{% endmacro %}


{# `dbt run-operation refresh_rollups` fills this schema's rollups, as the service does for the live build. #}
{% macro refresh_rollups() %}
    {% do run_query(
        'do $$ declare name text; begin for name in select workspace from tallymark_raw.workspaces loop'
        ~ ' perform ' ~ tallymark.engine_relation('note_changes') ~ '(name);'
        ~ ' loop exit when ' ~ tallymark.engine_relation('refresh_week') ~ '(name) is null; end loop;'
        ~ ' end loop; end $$; commit'
    ) %}
{% endmacro %}
