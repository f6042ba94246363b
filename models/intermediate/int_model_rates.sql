{{ rates_of(ref('stg_models')) }}
