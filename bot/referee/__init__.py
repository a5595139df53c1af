"""The referee: episodes, deadlines and the league."""
