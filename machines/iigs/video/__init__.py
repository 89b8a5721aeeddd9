"""The Mega II's Apple II modes and the VGC's Super Hi-Res."""
