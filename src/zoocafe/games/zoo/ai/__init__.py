"""What bots need to know of Zoo Stock."""
