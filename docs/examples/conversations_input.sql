{{ config(materialized='ephemeral', meta={'tallymark_input': 'sessions', 'source_keeps': 'forever'}) }}

select
    conversations.tenant as workspace,
    conversations.id as session_id,
    conversations.started_at,
    conversations.release,
    json_build_object('language', conversations.language) as attributes,
    -- A subquery for each conversation, so that reading a day reads only that day's results.
    (
        select json_agg(checks order by checks.procedure_id)
        from (
            select
                results.procedure_id,
                json_agg(
                    json_build_object('rule_id', results.rule_id, 'status', results.status, 'reason', results.reason)
                    order by results.position
                ) as rules
            from public.rule_results as results
            where results.conversation_id = conversations.id
            group by results.procedure_id
        ) as checks
    ) as checks
from public.conversations
