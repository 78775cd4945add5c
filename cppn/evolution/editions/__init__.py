"""An `edition` is chosen from among a picture's `relatives`, by their `spacing`."""
