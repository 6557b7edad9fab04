"""One module for each subcommand. Each defines a click command named `command`."""
