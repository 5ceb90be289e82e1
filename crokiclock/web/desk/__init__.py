"""A desk's pages and routes, the same on a box and on a laptop. `site` lists them all."""
