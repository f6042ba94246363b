-- Never the URL, which is a secret.
select
    workspace,
    webhook_id
from {{ source('tallymark_raw', 'webhooks') }}
