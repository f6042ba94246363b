"""Operations: starting the service, and looking after its database."""
