"""Reading a file as units: the pieces that can be copied or removed whole."""
