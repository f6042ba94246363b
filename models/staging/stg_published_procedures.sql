select
    workspace,
    release,
    procedure_id,
    procedure_name,
    sequence
from {{ source('tallymark_raw', 'published_procedures') }}
