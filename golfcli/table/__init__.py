"""The one client behind `golf play`, `host` and `join`: its loop, commands and fronts."""
