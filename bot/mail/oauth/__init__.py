"""OAuth2, for providers that take no password."""
