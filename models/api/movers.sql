{% set value = "case when by = 'release' then " ~ json_release('value') ~ ' else to_json(value) end as value' %}

with answer as (
    select
        {{ echo_window(['procedure', 'purpose', 'model', 'provider']) }},
        {% call json_rows() %}
            select
                by,
                {{ value }},
                measurable_checks,
                pass_rate,
                contribution_points,
                json_build_object('measurable_checks', prior_measurable_checks, 'pass_rate', prior_pass_rate) as prior
            from {{ ref('quality_movers') }}
            order by place
        {% endcall %} as quality,
        {% call json_rows() %}
            select
                by,
                {{ value }},
                calls,
                cost_usd,
                unpriced_calls,
                partly_priced_calls,
                tokens_per_call,
                cache_hit_pct,
                change_usd,
                json_build_object(
                    'calls', prior_calls,
                    'cost_usd', prior_cost_usd,
                    'unpriced_calls', prior_unpriced_calls,
                    'partly_priced_calls', prior_partly_priced_calls,
                    'tokens_per_call', prior_tokens_per_call,
                    'cache_hit_pct', prior_cache_hit_pct
                ) as prior
            from {{ ref('spend_movers') }}
            order by place
        {% endcall %} as spend,
        {% call json_row() %} select * from {{ ref('spend_change') }} {% endcall %} as spend_change,
        array(
            select distinct by from {{ ref('quality_parts') }}
            where by is not null and whole_measurable > 0 and whole_prior_measurable > 0
            order by by
        ) as quality_searched,
        array(
            select distinct by from {{ ref('spend_parts') }}
            where by is not null and whole_cost_usd > 0 and whole_prior_cost_usd > 0
            order by by
        ) as spend_searched
)

{{ respond('answer') }}
