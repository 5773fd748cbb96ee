"""The lumesage command."""
