with costs as (
    select
        period,
        part,
        {{ known_cost('cost_usd', 'unpriced_calls') }} as cost_usd
    from {{ ref('spend_sums') }}
)

select
    part,
    {{ usd('this.cost_usd - before.cost_usd') }} as change_usd
from costs as this
inner join costs as before using (part)
where this.period = 'current' and before.period = 'prior'
