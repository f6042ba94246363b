"""Reading records from files as people have them, and storing each file whole or not at all."""
