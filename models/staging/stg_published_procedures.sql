select
    workspace,
    release,
    procedure_id,
    procedure_name,
    sequence
from {{ source('raw', 'published_procedures') }}
