with ranked as (
    select
        procedure_id,
        lineage_id,
        rated as n,
        fails,
        {{ percent('fails', 'rated') }} as fail_rate,
        rank() over (partition by procedure_id order by {{ percent('fails', 'rated') }} desc, rated desc) as rank
    from {{ ref('rule_counts') }}
    where fails > 0 and not {{ is_thin('rated') }}
),

-- Only these are looked up. Rule order then breaks their ties.
worst as (
    select * from ranked
    where rank <= {{ threshold('top_failing_rules') }}
),

wordings as (
    select wordings.* from {{ ref('current_wordings') }} as wordings
    inner join worst using (procedure_id, lineage_id)
),

placed as (
    select
        *,
        row_number() over (partition by procedure_id order by worst.rank, rules.rule_order) as place
    from worst
    inner join ({{ as_last_run('wordings') }}) as rules using (procedure_id, lineage_id)
)

select * from placed
where place <= {{ threshold('top_failing_rules') }}
