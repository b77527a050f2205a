"""`saves` and `many_games` on PostgreSQL, with one worker and with two. It starts a cluster that waits for the disk."""

from functools import partial

from benchmarks import many_games, saves
from benchmarks.rig import servers
from benchmarks.rig.clients import run
from tests.support.postgres import Cluster


def main() -> None:
    cluster, outcomes = Cluster(is_durable=True), {}
    try:
        for workers in (1, 2):
            print(f"With {workers} worker{'s' * (workers > 1)}:")
            run(saves.compare(partial(servers.product, database_url=cluster.new_database(), workers=workers), turns=3))
            with servers.product(database_url=cluster.new_database(), workers=workers) as server:
                outcomes[f"200 games, {workers} worker{'s' * (workers > 1)}"] = run(many_games.play(server, 200, 43))
    finally:
        cluster.remove()
    many_games.report(outcomes)


if __name__ == "__main__":
    main()
