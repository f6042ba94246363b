select version_id from {{ ref('lettered_versions') }}
where
    version_id = {{ param('version') }}
    or (is_counted and {{ version_label('letter_order') }} = {{ param('version') }})
