{% set columns = 'bucket, ' ~ spend_measures() | join(', ') %}

select {{ columns }} from {{ ref('usage_sums') }}
union all
select {{ columns }} from ({{ summed('call_measures', periods=ref('window_days'), columns=spend_measures()) }}) as days
where not {{ is_filtered() }}
