select {{ contract_columns() }} from {{ ref('int_session_calls') }}
