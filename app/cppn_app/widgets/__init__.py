"""Parts that know nothing of the workspace."""
