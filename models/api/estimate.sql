{% set sessions = '(select sessions from ' ~ ref('call_sessions') ~ ')' %}
{% set figures -%}
    calls,
    unpriced_calls,
    partly_repriced_calls,
    {{ usd('actual_usd') }} as actual_usd,
    {{ usd('estimated_usd') }} as estimated_usd,
    {{ usd('change_usd') }} as change_usd,
    {{ usd('newly_priced_usd') }} as newly_priced_usd,
    {{ usd('actual_session_usd', over=sessions) }} as actual_per_session_usd,
    {{ usd('estimated_session_usd', over=sessions) }} as estimated_per_session_usd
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
            order by coalesce(purposes.actual_usd, 0) desc, purposes.purpose asc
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
