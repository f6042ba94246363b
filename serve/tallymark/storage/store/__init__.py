"""The raw tables: their schema, and every write to them."""
