"""What is emulated. Nothing here knows the window, the host clock or host sound."""
