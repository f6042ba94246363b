{% set columns = ['followed', 'measurable', 'rated_sessions'] %}

with sums as (
    {{ by_every_dimension('check_measures', columns, keys=['procedure_id']) }}
)

select * from ({{ beside_the_whole('sums', columns) }}) as parts
