with spend as (
    select * from {{ ref('estimate_by_purpose') }}
    cross join {{ ref('call_sessions') }}
),

-- A purpose's own row says nothing of a model that has no price, nor of a change where no call could be repriced.
purposes as (
    select
        *,
        {{ known_cost('cost_usd', 'unpriced_calls') }} as actual_usd,
        case when can_estimate then {{ known_cost('estimated_cost_usd', 'estimated_unpriced_calls') }} end as estimated_usd,
        case
            when purpose is null or (can_estimate and (repriced_calls > 0 or not_repriced_calls = 0))
                then {{ known_cost('cost_change_usd', 'unpriced_calls') }}
        end as change_usd,
        {{ usd(known_cost('session_cost_usd', 'session_unpriced_calls'), over='sessions') }} as actual_per_session_usd,
        case
            when can_estimate then {{ usd(known_cost('estimated_session_cost_usd', 'estimated_session_unpriced_calls'), over='sessions') }}
        end as estimated_per_session_usd
    from spend
),

whole as (
    select
        *,
        {{ echo_window(['purpose', 'provider']) }},
        {% call json_rows() %}
            select {{ fields('by_purpose') }} from purposes
            where purpose is not null
            order by coalesce(cost_usd, 0) desc, purpose asc
        {% endcall %} as by_purpose,
        array(
            select model from {{ ref('role_models') }}
            except
            select model from {{ ref('chosen_rates') }}
            where service_tier = ''
            union
            select model from {{ ref('repricing_sums') }}
            where not (is_priced or has_price)
            order by model
        ) as unpriced
    from purposes
    where purpose is null
),

answer as (
    select {{ fields() }} from whole
)

{{ respond('answer') }}
