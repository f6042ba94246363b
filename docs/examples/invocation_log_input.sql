{{ config(materialized='ephemeral', meta={'tallymark_input': 'model-calls', 'source_keeps': '90 days'}) }}

select
    id as call_id,
    timestamp as called_at,
    task_type as purpose,
    model_actual as model,
    tokens_in as input_tokens,
    tokens_out as output_tokens,
    cost_usd,
    latency_ms
from public.invocation_log
