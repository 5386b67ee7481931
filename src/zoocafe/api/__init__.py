"""Every route under `api/`, for any transport to carry."""
