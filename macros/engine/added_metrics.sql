{# The measures that declare metrics in their YAML. A model cannot `ref` what it does not know of, so quality_sums and
   spend_sums depend on those that the var `own_measures` names, and on all that `tallymark build` finds. #}
{% macro measures_with_metrics(time) %}
    {% set measures = [] %}
    {% if execute and model.resource_type != 'unit_test' %}
        {% for id in graph.nodes['model.tallymark.' ~ ('quality_sums' if time == 'started_at' else 'spend_sums')].depends_on.nodes %}
            {% do measures.append(graph.nodes[id]) if graph.nodes[id].config.meta.get('metrics') and graph.nodes[id].config.meta.time == time %}
        {% endfor %}
    {% endif %}
    {{ return(measures) }}
{% endmacro %}


{# Their names, for the end of a select list. #}
{% macro added_metrics(time) -%}
    {%- for measure in tallymark.measures_with_metrics(time) %}{% for name in measure.config.meta.metrics %}, {{ name }}{% endfor %}{% endfor -%}
{%- endmacro %}


{# The columns of session_measures that an edited quality_metrics reads, and has no count of checks to stand in for. #}
{% macro session_columns_in_metrics() %}
    {% if not execute or model.resource_type == 'unit_test' %}
        {{ return([]) }}
    {% endif %}
    {% set words = modules.re.findall('--.*|\\w+', graph.nodes['model.tallymark.quality_metrics'].raw_code) %}
    {{ return(tallymark.summed_columns('session_measures') | select('in', words)
        | reject('in', ['judged_sessions', 'excluded_sessions', 'in_progress_sessions', 'failed_sessions']) | list) }}
{% endmacro %}


{# The select in the call block, which has a row per period and part of a breakdown, with those metrics and columns. #}
{% macro with_added_metrics(time) %}
    {%- for name in ['session_measures' if time == 'started_at' else 'call_measures'] + tallymark.get_var('own_measures') if not execute %}
    {%- do tallymark.summed(name, periods=ref('tallymark', 'breakdown_periods')) %}
    {%- endfor %}
    {%- set measures = tallymark.measures_with_metrics(time) %}
    {%- set session_columns = tallymark.session_columns_in_metrics() if time == 'started_at' %}
    {%- set listed = caller() %}
    select * from ({% call tallymark.unparsed() %}
    {%- if measures or session_columns %}
    with listed as materialized ({{ listed }})

    select * from listed
    {%- if session_columns %}
    left join ({{ tallymark.sums_by_part('session_measures', session_columns) }}) as session_sums using (period, part)
    {%- endif %}
    {%- for measure in measures %}
    left join (
        select
            {%- for name, metric in measure.config.meta.metrics.items() %}
            {{ tallymark.ratio(**metric) }} as {{ name }},
            {%- endfor %}
            period, part
        from ({{ tallymark.sums_by_part(measure.name, tallymark.describe_measure(measure.name).aggregates | list) }}) as sums
    ) as metrics_{{ loop.index }} using (period, part)
    {%- endfor %}
    {%- else %}
    {{ listed }}
    {%- endif %}
    {% endcall %}) as sums
{% endmacro %}


{% macro ratio(numerator, denominator=none, percent=false, places=none, description=none) -%}
    {%- if denominator is none -%}
    {{ numerator }}
    {%- else -%}
    {{ tallymark.divide(
        (100 if percent else 1) ~ ' * (' ~ numerator ~ ')::numeric', '(' ~ denominator ~ ')::numeric',
        places=places if places is not none else 0 if percent else 2
    ) }}
    {%- endif -%}
{%- endmacro %}


{# A measure's sums for each period and part of `listed`. By procedure, a session counts under each one that it has a
   check of, and once in the total. #}
{% macro sums_by_part(name, columns) %}
    {%- set measure, sums = tallymark.describe_measure(name), tallymark.sums_of(name, columns) %}
    {%- set keys = ref('tallymark', 'quality_keys' if measure.time == 'started_at' else 'spend_keys') %}
    select period, part, {{ sums }}
    from (select period, part from listed) as every_part
    left join (
        select * from ({{ tallymark.in_parts(
            tallymark.by_asked_keys(name, columns=columns, ignoring=['procedure'] if measure.by_check else []), keys, sums
        ) }}) as parts
        {%- if measure.by_check %}
        where not {{ tallymark.is_of_one_procedure('part') }}
        union all
        select * from ({{ tallymark.in_parts(tallymark.by_asked_keys(measure.by_check, columns=columns), keys, sums) }}) as parts
        where {{ tallymark.is_of_one_procedure() }} and {{ tallymark.is_of_one_procedure('part') }}
        {%- endif %}
    ) as parted using (period, part)
    group by period, part
{% endmacro %}
