"""Rule files: from YAML text to checked rules, and from rules to YAML, prose and a schema."""
