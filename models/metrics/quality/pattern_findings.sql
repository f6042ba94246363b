with counts as (
    {{ summed('finding_measures', by=['wording_key', 'failure_mode']) }}
),

wordings as (
    {{ with_wording('counts') }}
)

select * from wordings
where {{ param('rule_id') }} is null or lineage_id = (select lineage_id from {{ ref('asked_rule') }})
