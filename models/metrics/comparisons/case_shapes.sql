select
    case_id,
    array_agg(shape) as shapes
from {{ ref('case_checks') }}
group by case_id
