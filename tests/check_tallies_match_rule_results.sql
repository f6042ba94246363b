-- A check's result is worked out from its tallies, and rule counts from its vectors. Both must say the same.
{% set statuses = ['skipped', 'out_of_order', 'not_reached', 'not_applicable', 'violated', 'unheeded'] %}

{% call(workspace) over_tested_days() %}
    with tallied as (
        select
            workspace,
            session_id,
            procedure_id,
            cardinality(wording_keys) as wording_keys,
            cardinality(indexes) as indexes,
            steps,
            never_rules,
            {%- for status in statuses %}
                {{ status }},
            {%- endfor %}
            skipped_required
        from {{ of_tested_day(ref('stg_checks'), workspace) }} as checks
        where statuses <> '' or steps + never_rules + unheeded + cardinality(wording_keys) > 0
    ),

    counted as (
        select
            workspace,
            session_id,
            procedure_id,
            count(status) as wording_keys,
            count(status) as indexes,
            count(*) filter (where kind = 'step') as steps,
            count(*) filter (where kind = 'never') as never_rules,
            {%- for status in statuses %}
                count(*) filter (where status = '{{ status }}') as {{ status }},
            {%- endfor %}
            count(*) filter (where status = 'skipped' and required) as skipped_required
        from {{ of_tested_day(ref('int_rule_results'), workspace) }} as results
        group by workspace, session_id, procedure_id
    )

    {{ differences('tallied', 'counted') }}
{% endcall %}
