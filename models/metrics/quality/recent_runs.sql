-- A rule with a result in the window has its newest run in the window or after it. One that is asked for need have none.
with runs as (
    select distinct on (wording_key) * from {{ in_workspace('stg_wording_runs') }} as runs
    where
        case
            when {{ param('rule_id') }} is null then last_at >= {{ requested('first_at') }}
            else wording_key = any(array(select wording_key from ({{ for_each_wording(ref('asked_rule')) }}) as asked))
        end
    order by wording_key asc, last_at desc, last_session_id desc
),

wordings as (
    {{ with_wording('runs') }}
)

select
    *,
    {{ wording_text('wordings', 'sent_text') }} as text
from wordings
where {{ matches(['procedure']) }}
