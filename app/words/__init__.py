"""Codes become Czech or English words here, for the pages, the API and the command line."""
