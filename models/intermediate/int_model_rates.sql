with named as not materialized (
    {{ entry_names(ref('stg_models')) }}
)

select * from ({{ rates_of('named') }}) as rates
