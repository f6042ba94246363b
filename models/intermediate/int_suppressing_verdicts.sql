with verdicts as (
    select * from {{ ref('int_verdicts') }}
),

suppressing as (
    select * from verdicts
    where
        {{ can_suppress('lineage_verdict') }}
        or exists (select from jsonb_each_text(mode_verdicts) as modes where {{ can_suppress('modes.value') }})
)

{{ for_each_wording('suppressing') }}
