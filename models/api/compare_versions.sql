with selected as (
    select * from {{ ref('selected_versions') }}
),

versions as (
    select * from {{ ref('version_rows') }}
),

tests as (
    select
        test as name,
        {{ total('sessions') }} as sessions
    from {{ ref('version_sessions') }}
    where test is not null
    group by test
    order by 2 desc, test asc
),

decisions as (
    select
        selected.arm_id as version,
        selected.label,
        decided.decision,
        decided.reasons,
        decided.overall
    from selected
    inner join {{ ref('decision_rows') }} as decided on selected.place = decided.candidate
    order by selected.place
),

procedures as (
    select
        procedure_id,
        procedures.procedure_name,
        cells.cells
    from {{ ref('version_cells') }} as cells
    inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
    where cells.kind = 'procedure'
    order by procedure_id
),

rules as (
    select
        {{ rule_row_columns('rules') }},
        cells.cells
    from {{ ref('version_cells') }} as cells
    inner join {{ ref('rule_rows') }} as rules using (procedure_id, lineage_id)
    order by rules.rule_order
),

split_test as (
    select
        chi_squared,
        degrees_of_freedom,
        p_value,
        flagged,
        {% call json_rows() %}
            select config_hash, label, sessions, weight, trim_scale(round(expected, 1)) as expected
            from {{ ref('test_arms') }}
            order by place
            limit 1000
        {% endcall %} as arms
    from {{ ref('sample_ratio') }}
),

answer as (
    select
        {{ echo_columns() }},
        {{ asked_tolerance() }} as tolerance,
        {{ is_sequential() }} as sequential,
        {% call json_rows() %}
            select * from versions
            where id in (select arm_id from {{ ref('version_page') }})
            order by letter_order
        {% endcall %} as versions,
        (select count(*) from {{ ref('versions_in_scope') }}) as versions_total,
        {{ next_key_cursor(ref('version_page')) }} as next_cursor,
        {% call json_rows() %} select * from tests {% endcall %} as tests,
        (select {{ total('untagged_sessions') }} from {{ ref('version_totals') }}) as untagged,
        array(select arm_id from selected order by place) as selected,
        (select arm_id from selected where place = 1) as baseline,
        {% call json_rows() %}
            select versions.* from versions
            inner join selected on versions.id = selected.arm_id
            order by selected.place
        {% endcall %} as compared,
        array(select name from {{ ref('version_differences') }} order by place, name) as differs,
        {% call json_row() %} select * from split_test {% endcall %} as sample_ratio,
        {% call json_rows() %} select * from decisions {% endcall %} as decisions,
        (select winner from {{ ref('best_versions') }}) as winner,
        (select cheapest from {{ ref('best_versions') }}) as cheapest,
        {% call json_rows() %} select * from procedures {% endcall %} as procedures,
        {% call json_rows() %} select * from rules {% endcall %} as rules
)

{% set most = threshold('top_versions') -%}
{% set unweighted = 'exists (select from ' ~ ref('test_arms') ~ ' where weight is null)' -%}
{% set unknown = '(select min(name) from ' ~ ref('asked_versions') ~ ' where arm_id is null)' -%}

{{ respond('answer', [
    (422, 'not ' ~ is_comparing_versions(), "'endpoint: this model needs it set to compare_versions'"),
    (422, 'cardinality(' ~ param('v') ~ ') > ' ~ most, "'v: at most ' || " ~ most ~ " || ' versions'"),
    (404, unknown ~ ' is not null', "'no version ' || " ~ quoted(unknown)),
    (422, unweighted, "'split: the test has more configs than weights'"),
]) }}
