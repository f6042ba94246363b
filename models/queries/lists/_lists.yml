version: 2

models:
  - name: session_page
    description: A row per session on one page of the session list, read day by day from the newest.
