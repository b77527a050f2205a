"""What each role may see. A view is built from the allowed fields, never by removing the others."""
