"""The records, and the PostgreSQL that holds them."""
