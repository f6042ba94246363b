-- What is stored of every measure of the worked workspace adds up to what its view gives.
{{ config(tags=['worked']) }}

{{ compare_worked_answers(
    '(select statement from ' ~ statement_of(ref('measures_unlike_their_views')) ~ ')',
    '{"questions": [{"name": "every rollup", "ask": {"window": "365d"}, "answer": {"rows": []}}]}',
) }}
