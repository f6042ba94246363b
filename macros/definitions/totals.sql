{# A count of sessions. Where only one procedure's checks are counted, a session is its one check of it. #}
{% macro per_session(of_sessions, of_checks, is_one_procedure=none) -%}
    case when {{ is_one_procedure or tallymark.param('procedure') ~ ' is not null' }} then {{ of_checks }} else {{ of_sessions }} end
{%- endmacro %}


{# What a group of rated sessions cost. Unknown if they have no calls. #}
{% macro session_cost_columns(cost_usd, unpriced_calls, sessions, followed) -%}
    {{ tallymark.usd(cost_usd, over=sessions) }} as cost_per_session_usd,
    {{ tallymark.usd(cost_usd, over=followed) }} as cost_per_followed_usd,
    coalesce({{ unpriced_calls }}, 0) as unpriced_calls
{%- endmacro %}


{% macro default__mean_score(score, scored) -%}
    trim_scale({{ tallymark.divide(score, scored, 3) }})
{%- endmacro %}


{# The columns of a spend row, from summed call measures. #}
{% macro spend_columns() -%}
    calls,
    input_tokens,
    output_tokens,
    {{ tallymark.usd(tallymark.known_cost('cost_usd', 'calls')) }} as cost_usd,
    unpriced_calls,
    partly_priced_calls
{%- endmacro %}


{# The cost of some calls: 0 if there are none, null if none of them has a price. #}
{% macro known_cost(cost_usd, calls) -%}
    case when {{ calls }} = 0 then 0 else {{ cost_usd }} end
{%- endmacro %}


{% macro trend_bucket() -%}
    (
        select case when last_at at time zone zone - first_at at time zone zone <= {{ tallymark.threshold('daily_trend_days') }} * interval '1 day'
            then 'day' else 'week' end
        from {{ ref('tallymark', 'request') }}
    )
{%- endmacro %}


{# Aggregates over summed call measures: what a spend row is made from. #}
{% macro spend_sums() -%}
    {{ tallymark.total('calls') }} as calls,
    {{ tallymark.total('input_tokens') }} as input_tokens,
    {{ tallymark.total('output_tokens') }} as output_tokens,
    sum(cost_usd) as cost_usd,
    {{ tallymark.total('unpriced_calls') }} as unpriced_calls,
    {{ tallymark.total('partly_priced_calls') }} as partly_priced_calls
{%- endmacro %}


{# A part's share in the change of the whole pass rate: how far it pulls the whole from the prior rate now, less how
   far it did then. The arguments are the prefixes of their columns followed, measurable, and both with prior_. #}
{% macro contribution_points(part, whole) -%}
    {%- set numerator -%}
        100 * (
            ({{ part }}followed * {{ whole }}prior_measurable - {{ whole }}prior_followed * {{ part }}measurable)
            * {{ whole }}prior_measurable
            - ({{ part }}prior_followed * {{ whole }}prior_measurable - {{ whole }}prior_followed * {{ part }}prior_measurable)
            * {{ whole }}measurable
        )
    {%- endset -%}
    {{ tallymark.divide(numerator, whole ~ 'measurable * ' ~ whole ~ 'prior_measurable * ' ~ whole ~ 'prior_measurable', 1) }}
{%- endmacro %}
