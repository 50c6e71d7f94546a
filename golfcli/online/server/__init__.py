"""The host's side. It alone holds the cards, and all of it runs in one event loop."""
