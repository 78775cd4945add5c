"""What the inspector shows of a picture: its knobs, and a diagram of its network."""
