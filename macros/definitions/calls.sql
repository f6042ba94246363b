{# The columns with which every measure of calls begins. #}
{% macro call_dimensions() -%}
    workspace, call_id, session_id, day, called_at, {{ tallymark.dimensions() }}, attributes, purpose, model, provider
{%- endmacro %}


{# The columns of a measure that `cost_columns` reads once they are summed, for the calls that meet a condition.
   A row of 0 requests can still leave a cost out. #}
{% macro cost_measures(calls, prefix='', where='true') -%}
    {{ calls }}.calls * ({{ where }})::int as {{ prefix }}calls,
    case when {{ where }} then {{ calls }}.billed_usd end as {{ prefix }}cost_usd,
    greatest({{ calls }}.calls, 1) * ({{ where }} and {{ calls }}.cost_usd is null)::int as {{ prefix }}unpriced_calls,
    greatest({{ calls }}.calls, 1) * ({{ where }} and {{ calls }}.is_partly_priced)::int as {{ prefix }}partly_priced_calls
{%- endmacro %}


{# A call has its session's attributes, and its own win. #}
{% macro call_attributes(of_session, of_call) -%}
    coalesce({{ of_session }} || {{ of_call }}, {{ of_call }}, {{ of_session }})
{%- endmacro %}


{# PostgreSQL has no `select * except`. #}
{% macro sent_call_columns(calls, except) -%}
    {%- for name in tallymark.columns_of(api.Relation.create(schema='tallymark_raw', identifier='model_calls')) if name not in except -%}
        {{ calls }}.{{ name }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
