"""What happens with nobody pressing anything, because its time has come."""
