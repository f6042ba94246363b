-- The worked calls are given more attributes than a stretch keeps, and one with many values. Stored or not, they answer alike.
{{ config(tags=['worked']) }}

{% set set_up %}
    update {{ ref('worked_rows').include(database=false) }}
    set raw_row = jsonb_set(raw_row::jsonb, '{attributes}', (
        select jsonb_object_agg(name, value)
        from (select abs(hashtext(raw_row::json ->> 'call_id') % 1000) as draw) as drawn
        cross join lateral (
            select 'desk', 'desk ' || draw % 13
            union all select 'filler ' || (draw + place) % 66, 'x' from generate_series(1, 30) as place
            union all select 'rare', 'rare ' || draw % 2 where draw % 7 = 0
        ) as attributes (name, value)
    ))
    where raw_table = 'model_calls'
{% endset %}
{% set questions = [
    {'ask': {'by': 'attr.desk', 'then_by': 'purpose', 'attributes': {'desk': ['desk 1', 'desk 6', 'desk 7', 'desk 12']}}},
    {'ask': {'by': 'attr.desk', 'then_by': 'attr.filler 9'}, 'thresholds': {'most_masks': 1000}},
    {'ask': {'by': 'attr.rare'}},
    {'ask': {'by': 'model', 'attributes': {'rare': ['rare 0']}}},
] %}
{% set file = {'set_up': set_up, 'always_ask': {'start': '2026-03-10', 'end': '2026-04-08', 'limit': 50}, 'questions': questions} %}

select place as question
from {{ engine_relation('answer_worked_questions') }}(
    (select statement from {{ statement_of(ref('spend_breakdown')) }}), $quoted${{ tojson(file) }}$quoted$
)
group by place
having count(distinct answer::jsonb) > 1 or bool_and(json_array_length(answer -> 'rows') > 1) is not true
