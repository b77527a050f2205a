"""What is stored: the tables, and the documents that their JSON columns hold. Field names are the stored format."""
