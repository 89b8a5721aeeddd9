"""graphics.library, with the layers and diskfont libraries that extend it."""
