"""Adds a play's late messages, when a plan or an amendment was made, and a sheet's version while it was blank."""
