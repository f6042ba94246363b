with named as {{ filtered_first() }} (
    {{ entry_names(ref('stg_models')) }}
)

select * from ({{ rates_of('named') }}) as rates
