-- Every spend query reads this view, so it decides from each row alone: no join, no recursion.
select * from {{ ref('stg_model_calls') }}
where
    span_facts is null
    or not (
        span_facts @> '{"same_usage_below": true}'
        or span_facts @> '{"same_usage_beside": true}'
        or span_facts @> '{"usage_above": true}'
        or span_facts -> 'totals_below' @> jsonb_build_array(
            jsonb_build_object('input', coalesce(input_tokens, 0), 'output', coalesce(output_tokens, 0))
        )
        -- A span that is no model request reports the calls below it, even while some are still on their way.
        -- If it has output and they have none (embeddings), its own calls were not traced, and it stands for them.
        or (
            span_facts @> '{"is_model_request": false}'
            and (span_facts @> '{"output_below": true}' or coalesce(output_tokens, 0) = 0)
        )
        or coalesce(input_tokens, output_tokens) is null
    )
