"""Operations: starting the service, and running its background jobs."""
