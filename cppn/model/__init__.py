"""What a picture is: its form, its style and its canvas, and the edits that can be made to it."""
