select
    role,
    model
from {{ ref('roles') }}
where {{ param('models') }} is null
union all
select
    asked.key collate "C" as role,
    asked.value collate "C" as model
from jsonb_each_text({{ param('models') }}) as asked
