{{ price_match(ref('stg_models')) }}
