{% set size = "(size || ' ' || purpose)" %}
{% set is_middle = is_among(size, 'select ' ~ size ~ ' from middle_sizes') %}

with sizes as (
    select *, div(sum(calls) over purposes + 1, 2) - sum(calls) over (purposes order by size) + calls as place
    from ({{ summed('call_size_measures', by=['purpose', 'size'], where='size is not null', columns=['calls']) }}) as counts
    window purposes as (partition by purpose)
),

middle_sizes as (
    select * from sizes where place between 1 and calls
)

select purpose, (array_agg(input_tokens order by input_tokens))[min(place)] as median
from ({{ records_of('call_size_measures', ['input_tokens'], by=['purpose'], where=is_middle) }}) as calls
inner join middle_sizes using (purpose)
group by purpose
