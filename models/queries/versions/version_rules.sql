{% set is_selected = "version_id = any(array(select version_id from " ~ ref('selected_versions') ~ "))" %}

with counts as (
    select
        version_id,
        wording_key,
        {{ sum_rule_counts() }}
    from ({{ windowed('daily_rules', by=['version_id'], filters=check_filters(), where=is_selected) }}) as days
    group by version_id, wording_key
)

select
    counts.version_id,
    wordings.procedure_id,
    wordings.lineage_id,
    {{ sum_rule_counts() }}
from counts
inner join {{ own('int_wordings') }} as wordings using (wording_key)
group by counts.version_id, wordings.procedure_id, wordings.lineage_id
