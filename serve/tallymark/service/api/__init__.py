"""The HTTP shim: it checks access, validates, binds parameters and passes PostgreSQL's JSON on."""
