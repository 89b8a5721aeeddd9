"""The Dialog Manager. A dialog is a window, and each of its items is a control."""
