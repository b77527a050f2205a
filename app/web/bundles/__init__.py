"""Styles and scripts as browsers get them: joined, fitted to older browsers, and loaded by a doorstep."""
