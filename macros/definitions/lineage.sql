{# The first rule of a rule's lineage, over a relation of links. #}
{% macro lineage_id(rule_id, previous_rule_id) -%}
    {{ function_name('first_rule') }}(
        jsonb_object_agg({{ rule_id }}, {{ previous_rule_id }}) over (partition by workspace, procedure_id),
        {{ rule_id }}
    ) collate "C"
{%- endmacro %}


{# A function, because Citus refuses a recursive query in a view. Ingest accepts no link that makes a cycle. #}
{% macro create_first_rule() %}
    create or replace function {{ function_name('first_rule') }}(previous_rules jsonb, rule_id text)
    returns text language plpgsql immutable strict parallel safe as $$
    begin
        while previous_rules ? rule_id loop
            rule_id := previous_rules ->> rule_id;
        end loop;
        return rule_id;
    end
    $$;
{% endmacro %}


{# A model's rows with lineage_id added. A rule that no link names is its own lineage. #}
{% macro with_lineage(model) -%}
    select
        rules.*,
        coalesce(lineages.lineage_id, rules.rule_id) as lineage_id
    from {{ ref(model) }} as rules
    left join {{ ref('int_lineages') }} as lineages using (workspace, procedure_id, rule_id)
{%- endmacro %}
