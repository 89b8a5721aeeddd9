"""TextEdit: styled text of any length, by itself and as a control."""
