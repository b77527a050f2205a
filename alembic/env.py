"""Run by `app.store.migrations`, inside a transaction that it owns."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
