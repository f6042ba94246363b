{% set size = "(size || ' ' || purpose)" %}
{% set is_middle = is_among(size, 'select ' ~ size ~ ' from sizes where place between 1 and calls') %}

with sizes as (
    select *, div(sum(calls) over purposes + 1, 2) - sum(calls) over (purposes order by size) + calls as place
    from ({{ summed('call_size_measures', by=['purpose', 'size'], where='size is not null', columns=['calls']) }}) as counts
    window purposes as (partition by purpose)
)

select purpose, (array_agg(input_tokens order by input_tokens))[min(place)] as median
from ({{ records_of('call_size_measures', ['input_tokens'], by=['purpose', 'size'], where=is_middle) }}) as calls
inner join sizes using (purpose, size)
group by purpose
