{{ rates_of(ref('stg_models'), is_view=true) }}
