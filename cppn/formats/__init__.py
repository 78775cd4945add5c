"""Files: genome JSON, PNG, Picbreeder XML, animations and GLSL."""
