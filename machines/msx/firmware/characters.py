"""The international MSX character set in Unicode."""

CHARACTERS = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼⟊┴┬┤├┼│─┌┐└┘╳╱╲🮯"
    + bytes(range(0x20, 0x7F)).decode("ascii")
    + "⌂"
    + bytes(range(0x80, 0xB0)).decode("cp437")
    + "ÃãĨĩÕõŨũĲĳ¾∽◊‰¶§▂▚▆🮂▬🮅▎▞▊🮇🮊🮙🮘🭭🭯🭬🭮🮚🮛▘▗▝▖🮖Δ‡ω█▄▌▐▀"
    + "αßΓπΣσµτΦΘΩδ∞⌀∈∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ "
)
