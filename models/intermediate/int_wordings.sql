{{ with_lineage('stg_wordings') }}
