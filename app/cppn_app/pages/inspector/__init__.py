"""One picture, close up: its framing, its knobs, its colours and its network."""
