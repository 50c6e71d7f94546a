"""The four ways of talking to people: a full screen, plain sentences, a script and JSON."""
