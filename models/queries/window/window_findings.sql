with counts as (
    select
        wording_key,
        failure_mode,
        {{ total('findings') }} as findings,
        {{ total('suppressed') }} as suppressed
    from ({{ windowed('daily_findings', filters=check_filters()) }}) as days
    group by wording_key, failure_mode
)

select
    reviews.procedure_id,
    reviews.lineage_id,
    counts.*,
    reviews.lineage_verdict,
    {{ verdict_in_force('reviews', 'counts.failure_mode') }} as verdict
from counts
inner join {{ own('int_reviewed_wordings') }} as reviews using (wording_key)
where {{ param('rule_id') }} is null or reviews.lineage_id = (select lineage_id from {{ ref('asked_rule') }})
