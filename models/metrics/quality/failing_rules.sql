with counts as (
    select
        *,
        passes + fails as n
    from {{ ref('rule_counts') }}
),

rules as (
    select * from {{ ref('current_rules') }}
),

failing as (
    select
        procedure_id,
        rules.rule_id,
        rules.text,
        rules.rule_order,
        counts.n,
        counts.fails,
        {{ percent('counts.fails', 'counts.n') }} as fail_rate
    from counts
    inner join rules using (procedure_id, lineage_id)
    where counts.fails > 0 and not {{ is_thin('counts.n') }}
),

ranked as (
    select
        *,
        row_number() over (partition by procedure_id order by fail_rate desc, n desc, rule_order asc) as place
    from failing
)

select * from ranked
where place <= {{ threshold('top_failing_rules') }}
