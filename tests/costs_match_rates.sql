-- A call whose model was never tallied would be unpriced in the views, and priced where its own name is matched.
{% call(workspace) over_tested_days() %}
    with calls as (
        select * from {{ of_tested_day(ref('int_real_calls'), workspace) }} as calls
    ),

    matched as (
        {{ with_costs('calls', only_their_models=true) }}
    )

    select matched.*
    from matched
    left join {{ of_tested_day(ref('int_model_calls'), workspace) }} as viewed
        on matched.workspace = viewed.workspace and matched.call_id = viewed.call_id
    where matched.table_cost_usd is distinct from viewed.table_cost_usd or matched.table_cost_usd < 0
{% endcall %}
