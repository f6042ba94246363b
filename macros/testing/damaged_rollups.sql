{# A row for each measure whose newest stretch in a workspace is up to date, and has other totals than its view. #}
{% macro damaged_rollups(workspace) %}
    {%- set basis = tallymark.rollup_basis('(select created_at from tallymark_raw.workspaces where workspace = ' ~ workspace ~ ')', 'tallymark_raw.deployment') %}
    select null::text as damage where false
    {%- for measure in tallymark.every_measure() %}
    {%- set sums = 'select ' ~ (measure.key_columns + [tallymark.sums_of(measure.name)]) | join(', ') %}
    {%- set by_keys = 'group by ' ~ measure.key_columns | join(', ') if measure.key_columns else 'having count(*) > 0' %}
    union all (
        with newest as (
            select * from {{ tallymark.of_workspace(tallymark.engine_relation('rollup_stretches'), workspace) }} as stretches
            where time = '{{ measure.time }}' and repack_at is distinct from '-infinity' and not is_correction and not during && (
                select stale from ({{ tallymark.stale_times(workspace, 'tallymark_raw.changes', basis) }}) as states
                where measure = '{{ measure.name }}'
            )
            order by extent desc limit 1
        ),
        stored as (
            {{ sums }} from {{ tallymark.of_workspace(measure.blocks, workspace) }} as blocks
            where stretch = (select stretch from newest) and not is_timeline {{ by_keys }}
        ),
        viewed as (
            {{ sums }} from ({{ tallymark.rows_during(
                tallymark.of_workspace(measure.node.relation_name, workspace), measure.time, '(select multirange(extent) from newest)'
            ) }}) as records {{ by_keys }}
        )
        select distinct format('{{ measure.name }}, from %s', (select lower(extent) from newest))
        from ({{ tallymark.differences('stored', 'viewed') }}) as differing
    )
    {%- endfor %}
{% endmacro %}


{% macro every_measure() %}
    {% set measures = [] %}
    {% for node in (graph.nodes.values() if execute else []) if node.resource_type == 'model' and node.fqn[:2] == ['tallymark', 'measures'] %}
        {% do measures.append(tallymark.describe_measure(node.name)) %}
    {% endfor %}
    {{ return(measures) }}
{% endmacro %}
