with findings as (
    {{ summed('finding_measures', by=['wording_key', 'release', 'agent'], periods=ref('violation_periods')) }}
),

-- A new zone or rule link gives a violation that has been told another key.
violations as (
    select
        *,
        period::timestamptz >= {{ requested('first_at') }} and not exists (
            select from {{ ref('recent_alerts') }} as told
            cross join lateral (select {{ local_date('wordings.period::timestamptz', 'told.timezone') }} as day) as told_as
            where
                told.alert = 'never_rule_violated'
                and told.key <> {{ violation_key('procedure_id', 'lineage_id', 'bucket') }}
                and told.key in (
                    {{ violation_key('procedure_id', 'lineage_id', 'told_as.day') }},
                    {{ violation_key('procedure_id', 'rule_id', 'told_as.day') }}
                )
        ) as is_news
    from ({{ with_wording('findings') }}) as wordings
    where wordings.violations > 0
)

select
    procedures.workspace,
    procedure_id,
    procedures.procedure_name,
    lineage_id,
    rules.text as rule_text,
    violations.bucket as day,
    violations.release,
    violations.agent,
    {{ total('violations.violations') }} as violations,
    bool_or(violations.is_news) as has_news
from violations
inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
group by 1, 2, 3, 4, 5, 6, 7, 8
