with counts as (
    {{ summed('rule_measures', by=['wording_key']) }}
),

wordings as (
    {{ with_wording('counts') }}
)

select
    procedure_id,
    lineage_id,
    {{ sums_of('rule_measures') }}
from wordings
group by procedure_id, lineage_id
