with sums as (
    {{ summed_by_member('rule_measures', by=['wording_key'], only_arms=true, columns=[
        'results', 'passes', 'fails', 'present', 'absent', 'suppressed', 'last_at',
    ]) }}
)

{{ with_wording('sums') }}
