with evidence as (
    select
        'quality' as list,
        by,
        value,
        array[of_rate, of_mix] as figures
    from {{ ref('quality_evidence') }}
    union all
    select
        'spend' as list,
        by,
        value,
        array[price_z_squared, share_z_squared, shifted_usd, explained_usd] as figures
    from {{ ref('spend_evidence') }}
)

select
    concat_ws(' ', list, by, value) as part,
    figures::numeric(40, 6)[] as figures
from evidence
