{% set counts = summed_columns('rule_measures') %}

with counts as (
    {{ summed('rule_measures', by=['wording_key'], columns=counts) }}
)

select
    procedure_id,
    lineage_id,
    {{ sums_of('rule_measures', counts) }},
    {{ total('passes + fails') }} as rated
from ({{ with_wording('counts') }}) as wordings
group by procedure_id, lineage_id
