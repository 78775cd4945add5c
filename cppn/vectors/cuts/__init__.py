"""From a picture's areas to sheets that hold together when they are cut. Lengths are in mm."""
