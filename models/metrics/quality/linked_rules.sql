select * from {{ in_workspace('int_lineages') }} as lineages
