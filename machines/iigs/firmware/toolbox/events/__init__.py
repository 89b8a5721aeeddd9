"""The Event Manager. Journaling and key translation tables are not built in."""
