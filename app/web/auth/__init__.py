"""Who is asking, from a cookie or a header."""
