"""The shapes of responses, for the OpenAPI document. The tests hold every answer to them.

At run time PostgreSQL's JSON goes out as it is, so a column added to a query is served with no change here.
"""
