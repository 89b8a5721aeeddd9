"""How the desktop's managers draw, on top of QuickDraw."""
