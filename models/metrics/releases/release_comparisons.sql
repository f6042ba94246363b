with pairs as (
    select
        procedure_id,
        null as lineage_id,
        'procedure' as kind,
        a_passes,
        a_n,
        b_passes,
        b_n,
        mix_adjusted_delta_points
    from {{ ref('procedure_pairs') }}
    union all
    select
        procedure_id,
        lineage_id,
        kind,
        a_passes,
        a_n,
        b_passes,
        b_n,
        null as mix_adjusted_delta_points
    from {{ ref('rule_pairs') }}
    where is_on_a_side
)

select
    *,
    coalesce(sign(delta_points) * sign(mix_adjusted_delta_points) < 0, false) as mix_reverses_sign
from ({{ compared('pairs') }}) as comparisons
