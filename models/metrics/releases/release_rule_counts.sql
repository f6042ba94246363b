with counts as (
    {{ summed('rule_measures', by=['wording_key', 'release']) }}
)

{{ with_wording('counts') }}
