"""`python -m nldb`."""

from nldb.cli import main

main()
