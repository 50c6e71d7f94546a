"""Many games at once: batches, the machines that play them, and their statistics."""
