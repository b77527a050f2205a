"""The database: its engine, migrations, the log, and loading and saving what the models describe."""
