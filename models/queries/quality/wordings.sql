select
    wordings.*,
    releases.release_order
from {{ own('rule_wordings') }} as wordings
left join {{ ref('releases') }} as releases on wordings.from_release = releases.release
where {{ matches(['procedure']) }}
