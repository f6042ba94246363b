{{ releases_in_order() }}
