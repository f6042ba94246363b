{{ rollup_rows() }}
