"""The static site: what is public, as pages and a feed."""
