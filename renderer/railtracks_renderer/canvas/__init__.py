"""What every picture is made of: shapes, colours, cached tiles and the PNG encoder."""
