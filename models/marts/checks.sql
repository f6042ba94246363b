select {{ contract_columns() }}
from {{ ref('int_checks') }} as checks
left join {{ ref('int_procedures') }} as procedures using (workspace, procedure_id)
