"""Standard weapons, armour, talents and NPCs, and the statistics derived from a sheet."""
