with selected as (
    select * from {{ ref('shown_versions') }}
    where place is not null
),

tests as (
    select test as name, sessions
    from ({{ summed('session_measures', by=['test'], ignoring=['test', 'procedure'], columns=['sessions']) }}) as sums
    where test is not null
    order by sessions desc, test asc
),

-- A setting that only some of them have differs too.
differences as (
    select name
    from selected
    cross join
        lateral (
            select * from (values (1, 'agent', to_jsonb(agent)), (2, 'release', to_jsonb(release))) as own
            union all
            select 3, * from jsonb_each(config)
        ) as settings (turn, name, value)
    where value <> 'null'
    group by turn, name
    having count(distinct value) > 1 or count(*) < (select count(*) from selected)
    order by turn, name collate "C"
),

decisions as (
    select arm_id as version, label, decision, reasons, overall from selected
    inner join {{ ref('decision_rows') }} on place = candidate
    order by place
),

procedures as (
    select procedure_id, procedure_name, cells from {{ ref('version_cells') }}
    inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
    where kind = 'procedure'
    order by procedure_id
),

rules as (
    select {{ fields(of='rule_rows', prefix='rules.') }}, cells from {{ ref('version_cells') }}
    inner join {{ ref('rule_rows') }} as rules using (procedure_id, lineage_id)
    order by rules.rule_order
),

split_arms as (
    select {{ fields('sample_ratio.arms', expected='trim_scale(round(expected, 1))') }} from {{ ref('test_arms') }}
    order by place
    limit 1000
),

answer as (
    select
        {{ echo_columns() }},
        {{ asked_tolerance() }} as tolerance,
        {{ is_sequential() }} as sequential,
        array(select version from {{ ref('version_rows') }} where is_on_page order by letter_order) as versions,
        (select count(*) from {{ ref('version_arms') }} where sessions > 0) as versions_total,
        {{ next_key_cursor(ref('version_page')) }} as next_cursor,
        {% call json_rows() %} select * from tests {% endcall %} as tests,
        (select {{ total('untagged_sessions') }} from {{ ref('member_sessions') }}) as untagged,
        array(select arm_id from selected order by place) as selected,
        (select arm_id from selected where place = 1) as baseline,
        array(select version from {{ ref('version_rows') }} where place is not null order by place) as compared,
        array(select name from differences) as differs,
        {% call json_row() %}
            select {{ fields('sample_ratio', arms='to_json(array(select split_arms from split_arms))') }} from {{ ref('sample_ratio') }}
        {% endcall %} as sample_ratio,
        {% call json_rows() %} select * from decisions {% endcall %} as decisions,
        winner,
        cheapest,
        {% call json_rows() %} select * from procedures {% endcall %} as procedures,
        {% call json_rows() %} select * from rules {% endcall %} as rules
    from {{ ref('best_versions') }}
)

{% set most = threshold('top_versions') -%}
{% set unweighted = 'exists (select from ' ~ ref('test_arms') ~ ' where weight is null)' -%}
{% set unknown = '(select min(name) from ' ~ ref('asked_versions') ~ ' where arm_id is null)' -%}

{{ respond('answer', [
    (422, 'not ' ~ is_comparing_versions(), "'endpoint: this model needs it set to compare_versions'"),
    (422, 'cardinality(' ~ param('v') ~ ') > ' ~ most, "'v: at most ' || " ~ most ~ " || ' versions'"),
    (404, unknown ~ ' is not null', "'no version ' || " ~ quoted(unknown)),
    (422, param('split') ~ ' is not null and ' ~ param('test') ~ ' is null', "'split: it needs a `test`'"),
    (422, unweighted, "'split: the test has more configs than weights'"),
]) }}
