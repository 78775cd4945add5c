"""Where the user draws what they want."""
