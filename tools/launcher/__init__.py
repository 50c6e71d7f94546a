"""What `./golf` runs until the engine is compiled. It needs only the standard library."""
