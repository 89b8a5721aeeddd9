"""The Tool Locator."""
