select * from {{ ref('stg_model_calls') }}
