"""Fast deduction on plain integers, with no words. Read `lattice`, then `techniques`."""
