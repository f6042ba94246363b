{% set sessions = '(select sessions from ' ~ ref('call_sessions') ~ ')' %}
{# A purpose's own row says nothing of a model that has no price, nor of a change where no call could be repriced. #}
{% set figures -%}
    calls,
    repriced_calls,
    partly_repriced_calls,
    not_repriced_calls,
    {{ cost_columns({'actual_usd': 1}) }},
    {{ cost_columns({'estimated_usd': 'case when can_estimate then 1 end'}, sums='estimated_', named='estimated_') }},
    case
        when purpose is null or (can_estimate and (repriced_calls > 0 or not_repriced_calls = 0))
            then {{ usd(known_cost('change_usd', 'unpriced_calls')) }}
    end as change_usd,
    {{ usd('newly_priced_usd') }} as newly_priced_usd,
    {{ usd(known_cost('session_cost_usd', 'session_unpriced_calls'), over=sessions) }} as actual_per_session_usd,
    case
        when can_estimate
            then {{ usd(known_cost('estimated_session_cost_usd', 'estimated_session_unpriced_calls'), over=sessions) }}
    end as estimated_per_session_usd
{%- endset %}

with answer as (
    select
        {{ echo_window(['purpose', 'provider']) }},
        {{ sessions }} as sessions,
        {{ figures }},
        {% call json_rows() %}
            select
                purpose,
                model,
                {{ figures }}
            from {{ ref('estimate_by_purpose') }} as purposes
            where purposes.purpose is not null
            order by coalesce(purposes.cost_usd, 0) desc, purposes.purpose asc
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
    from {{ ref('estimate_by_purpose') }} as totals
    where totals.purpose is null
)

{{ respond('answer') }}
