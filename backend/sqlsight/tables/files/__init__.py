"""One reader for each kind of file. They find the cells, and leave their meaning to `cells`."""
