"""Program scoring of replies."""
