with patterns as (
    select * from {{ ref('int_patterns') }}
    where theme is not null
)

select
    workspace,
    wording_key,
    theme
from ({{ for_each_wording('patterns') }}) as wordings
