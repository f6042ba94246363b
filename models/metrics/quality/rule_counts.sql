{% set counts = summed_columns('rule_measures') %}

with counts as (
    {{ summed('rule_measures', by=['wording_key'], columns=counts) }}
),

wordings as (
    {{ with_wording('counts') }}
)

select
    procedure_id,
    lineage_id,
    {{ sums_of('rule_measures', counts) }}
from wordings
group by procedure_id, lineage_id
