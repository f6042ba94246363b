{% set is_selected = "version_id = any(array(select version_id from " ~ ref('selected_versions') ~ "))" %}

with counts as (
    {{ summed('rule_measures', by=['version_id', 'wording_key'], where=is_selected) }}
),

wordings as (
    {{ with_wording('counts') }}
)

select
    version_id,
    procedure_id,
    lineage_id,
    {{ sums_of('rule_measures') }}
from wordings
group by version_id, procedure_id, lineage_id
