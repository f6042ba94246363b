"""Reading records from files as people have them, and checking each file whole before it is stored."""
