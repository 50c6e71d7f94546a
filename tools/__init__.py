"""What builds, installs and documents golf. None of it ships in the wheel."""
