{{ with_lineage('stg_published_rules') }}
