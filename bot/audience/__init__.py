"""Those who follow the show: the direct members, and the posts that go to them and to a list."""
