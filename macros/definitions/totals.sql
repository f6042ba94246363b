{# A count of sessions. Where only one procedure's checks are counted, a session is its one check of it. #}
{% macro per_session(of_sessions, of_checks, is_one_procedure=none) -%}
    case when {{ is_one_procedure or tallymark.param('procedure') ~ ' is not null' }} then {{ of_checks }} else {{ of_sessions }} end
{%- endmacro %}


{# Summed `session_cost_measures` under the prefix `rated_`, with each call once. #}
{% macro rated_costs(is_one_procedure=none) -%}
    {%- for name in ['calls', 'cost_usd', 'unpriced_calls', 'partly_priced_calls'] -%}
    {{ tallymark.per_session('session_' ~ name, name, is_one_procedure) }} as rated_{{ name }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# What a group of rated sessions cost. Unknown if they have no calls. #}
{% macro session_cost_columns(sums, sessions, followed) -%}
    {{ tallymark.cost_columns({
        'cost_per_session_usd': sessions ~ ' * (' ~ sums ~ 'calls > 0)::int',
        'cost_per_followed_usd': followed ~ ' * (' ~ sums ~ 'calls > 0)::int',
    }, sums) }}
{%- endmacro %}


{% macro default__mean_score(score, scored) -%}
    trim_scale({{ tallymark.divide(score, scored, 3) }})
{%- endmacro %}


{# The columns of a spend row, from summed call measures. #}
{% macro spend_columns() -%}
    calls,
    input_tokens,
    output_tokens,
    {{ tallymark.cost_columns() }}
{%- endmacro %}


{# A cost as every answer gives it: beside its unpriced and partly priced calls, which make it a lower bound.

   amounts  each amount's name, and what the cost is divided by for it
   sums     the prefix of the summed `cost_measures` to read
   named    a prefix for the two counts, in a row with several costs #}
{% macro cost_columns(amounts={'cost_usd': 1}, sums='', named='') -%}
    {%- for name, over in amounts.items() -%}
    {{ tallymark.usd(tallymark.known_cost(sums ~ 'cost_usd', sums ~ 'unpriced_calls'), over) }} as {{ name }},
    {% endfor -%}
    coalesce({{ sums }}unpriced_calls, 0) as {{ named }}unpriced_calls,
    coalesce({{ sums }}partly_priced_calls, 0) as {{ named }}partly_priced_calls
{%- endmacro %}


{# A summed cost. Where no call was billed it is 0, unless one is unpriced: then it is unknown. #}
{% macro known_cost(cost_usd, unpriced_calls) -%}
    coalesce({{ cost_usd }}, case when {{ unpriced_calls }} = 0 then 0 end)
{%- endmacro %}


{# Aggregates that add up `cost_measures` further, and name the sums with another prefix. #}
{% macro cost_sums(prefix='', named=none, where='true') -%}
    {%- set named = prefix if named is none else named -%}
    sum({{ prefix }}cost_usd) filter (where {{ where }}) as {{ named }}cost_usd,
    {{ tallymark.total(prefix ~ 'unpriced_calls', where) }} as {{ named }}unpriced_calls,
    {{ tallymark.total(prefix ~ 'partly_priced_calls', where) }} as {{ named }}partly_priced_calls
{%- endmacro %}


{% macro trend_bucket() -%}
    (
        select case when last_at at time zone zone - first_at at time zone zone <= {{ tallymark.threshold('daily_trend_days') }} * interval '1 day'
            then 'day' else 'week' end
        from {{ ref('tallymark', 'request') }}
    )
{%- endmacro %}


{# The columns of `call_measures` that a spend row is made from. Each further one takes time to count. #}
{% macro spend_measures() %}
    {{ return(['calls', 'input_tokens', 'output_tokens', 'cost_usd', 'unpriced_calls', 'partly_priced_calls']) }}
{% endmacro %}


{# And those that `spend_metrics` sees. #}
{% macro spend_metric_measures() %}
    {{ return(tallymark.spend_measures() + ['cache_read_tokens', 'cache_write_tokens', 'errors']) }}
{% endmacro %}


{# Aggregates over summed call measures: what a spend row is made from. #}
{% macro spend_sums() -%}
    {{ tallymark.total('calls') }} as calls,
    {{ tallymark.total('input_tokens') }} as input_tokens,
    {{ tallymark.total('output_tokens') }} as output_tokens,
    {{ tallymark.cost_sums() }}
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
