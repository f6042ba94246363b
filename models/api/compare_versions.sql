with answer as (
    select
        {{ echo_columns() }},
        {% call json_rows() %} select * from {{ ref('version_rows') }} order by letter_order {% endcall %} as versions,
        {% call json_rows() %}
            select
                test as name,
                {{ total('sessions') }} as sessions
            from {{ ref('version_sessions') }}
            where test is not null
            group by test
            order by 2 desc, test asc
        {% endcall %} as tests,
        (select {{ total('untagged') }} from {{ ref('versions_in_scope') }}) as untagged,
        array(select version_id from {{ ref('selected_versions') }} order by place) as selected,
        (select version_id from {{ ref('selected_versions') }} where place = 1) as baseline,
        array(select name from {{ ref('version_differences') }} order by place, name) as differs,
        {% call json_row() %} select * from {{ ref('sample_ratio') }} {% endcall %} as sample_ratio,
        {% call json_rows() %}
            select
                procedure_id,
                procedures.procedure_name,
                cells.cells
            from {{ ref('version_cells') }} as cells
            inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
            where cells.lineage_id = ''
            order by procedure_id
        {% endcall %} as procedures,
        {% call json_rows() %}
            select
                {{ rule_row_columns('rules') }},
                cells.cells
            from {{ ref('version_cells') }} as cells
            inner join {{ ref('rule_rows') }} as rules using (procedure_id, lineage_id)
            order by rules.rule_order
        {% endcall %} as rules
)

{% set most = var('top_versions') -%}
{% set unweighted = 'exists (select from ' ~ ref('test_arms') ~ ' where weight is null)' -%}
{% set unknown = '(select min(unknown_name) from ' ~ ref('selected_versions') ~ ')' -%}

{{ respond('answer', [
    (422, 'cardinality(' ~ param('v') ~ ') > ' ~ most, "'v: at most " ~ most ~ " versions'"),
    (404, unknown ~ ' is not null', "'no version ' || " ~ quoted(unknown)),
    (422, unweighted, "'split: the test has more configs than weights'"),
]) }}
