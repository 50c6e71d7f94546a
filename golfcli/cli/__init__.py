"""The command line. Each subcommand imports its machinery late, so that golf starts fast."""
