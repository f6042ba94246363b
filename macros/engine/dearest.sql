{# An aggregate over arrays of JSON rows that each begin with a cost and an id. It keeps the dearest few, so it can be
   applied again to its own results: a window's dearest are among its spans' dearest. #}
{% macro dearest(rows) -%}
    {{ tallymark.engine_relation('dearest') }}({{ rows }})
{%- endmacro %}


{% macro create_dearest() %}
    create or replace function {{ tallymark.engine_relation('keep_dearest') }}(kept jsonb[], more jsonb[])
    returns jsonb[] language plpgsql immutable strict parallel safe as $$
    begin
        return array(
            select kept_row from unnest(kept || more) as kept_row
            order by kept_row -> 0 desc, (kept_row ->> 1) collate "C" asc
            -- No threshold can be pinned in here, so there are always enough for the worked answers.
            limit greatest({{ tallymark.get_var('top_costs') }}, 10)
        );
    end
    $$;

    create or replace aggregate {{ tallymark.engine_relation('dearest') }}(jsonb[]) (
        sfunc = {{ tallymark.engine_relation('keep_dearest') }}, stype = jsonb[]
    );
{% endmacro %}
