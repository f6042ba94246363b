with counts as (
    select
        wording_key,
        release,
        {{ sum_rule_counts() }},
        max(last_at) as last_at
    from ({{ windowed('daily_rules', filters=check_filters()) }}) as days
    group by wording_key, release
)

select
    wordings.procedure_id,
    wordings.lineage_id,
    counts.*
from counts
inner join {{ own('int_wordings') }} as wordings using (wording_key)
