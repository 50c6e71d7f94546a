"""Games as JSON Lines: writing them, checking them move by move, and keeping them safe."""
