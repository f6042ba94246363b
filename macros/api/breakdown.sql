{# Each part of a breakdown as an object: its key, its metrics, its change, and its metrics in the prior window. #}
{% macro breakdown_rows(metrics, changes, change) %}
    {%- set unshown = ['period', 'part', 'place'] -%}
    select
        part,
        this.place,
        {{ tallymark.json_fields('this', except=unshown, adding={
            'key': "case when this.place > 0 then this.part::json end",
            change: tallymark.json_value('changes.' ~ change),
            'prior': tallymark.json_fields('before', except=unshown),
        }) }} as fields
    from {{ metrics }} as this
    left join (select * from {{ metrics }} where period = 'prior') as before using (part)
    left join {{ changes }} as changes using (part)
    where this.period = 'current'
{% endmacro %}


{% macro breakdown_fields(parts) -%}
    array_remove(array[{{ tallymark.param('by') }}, {{ tallymark.param('then_by') }}], null) as by,
    (select fields from {{ parts }} where part = '"total"') as total,
    to_json(array(select fields from {{ parts }} as parts where place > 0 order by {{ tallymark.breakdown_order('parts') }})) as rows,
    (select fields from {{ parts }} where part = '"others"') as others
{%- endmacro %}
