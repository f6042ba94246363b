-- Not materialized, so that a reader's filter on the workspace or the model is applied first.
with named as not materialized (
    {{ entry_names(ref('stg_models')) }}
)

select * from ({{ rates_of('named') }}) as rates
