version: 2

seeds:
  - name: provider_spellings
    description: >
      The ways in which SDKs, gateways and traces name a provider: as a call's `provider`, in a host name, or before
      the name of a model.
    config:
      indexes:
        - columns: ['spelling collate "C"']
      column_types:
        spelling: text
        provider: text
        kind: text
    columns:
      - name: spelling
        description: In lower case, with `-` for any punctuation.
        data_tests:
          - unique
      - name: provider
        description: What stands before the `/` in the names of its default entries.
      - name: kind
        description: >
          `runtime`: runs on the user's own machines, and has no default price. `host`: sets its own prices.
          `cloud`: sells other makers' models at their list prices. `api`: a maker whose API others speak too, so its
          name may only mean that its SDK was used. Of two spellings in one text, the earlier kind here wins.
