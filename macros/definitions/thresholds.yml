version: 2

macros:
  - name: threshold
    description: A var's value, for SQL. It is marked, so that the worked answers can put their own in its place.
    arguments:
      - {name: name, type: string, description: The var.}
  - name: marked
    description: The same mark on any value, such as a limit that a small workspace would never reach.
