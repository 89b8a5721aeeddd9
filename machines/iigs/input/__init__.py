"""The Apple Desktop Bus with its keyboard and mouse, and the game port."""
