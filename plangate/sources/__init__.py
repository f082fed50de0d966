"""One module for each input format, each giving a `Stack`."""
