"""The command line. It loads Sage only when a command needs it."""
