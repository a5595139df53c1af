"""A league that the host brings, takes away as a sheet, or corrects."""
