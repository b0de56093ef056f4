"""The techniques on plain-integer bitboards. The solver, the generator and the hints share them."""
