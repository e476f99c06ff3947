"""Game-neutral OpenCV: hands and stillness, lattices, colour."""
