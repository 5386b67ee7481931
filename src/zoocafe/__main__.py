"""`python -m zoocafe` is the same as `zoocafe`."""

from zoocafe.cli import main

main()
