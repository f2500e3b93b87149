"""Makes and measures bundles. Internal: it imports the backend, never the reverse."""
