"""`buzzpost run`: the tasks that receive, send and keep time."""
