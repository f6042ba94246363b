{{ price_match(ref('stg_models'), ref('stg_prices')) }}
