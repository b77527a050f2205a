"""What any route needs of a request: the site, paths, addresses, the language and form fields."""
