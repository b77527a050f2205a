"""Documents now carry a version. No table changes, but a release that would ignore it refuses the database."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
