version: 2

models:
  - name: asked_version
    description: The version that a search names, by its id or its letter.
  - name: asked_wordings
    description: Every wording of the rules that a search names.
  - name: found_sessions
    description: The sessions that a search finds, newest first, up to as many as are counted.
  - name: session_total
    description: One row, with how many sessions the search finds. Null if that is more than are counted.
  - name: call_page
    description: One page of calls and one more, newest first or in the asked order.
  - name: call_total
    description: One row, with how many calls the search finds.
  - name: newest_values
    description: One row, with the time of the last call, and the values among the newest records that the filters offer.
