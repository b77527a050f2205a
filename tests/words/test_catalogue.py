import threading
from concurrent.futures import ThreadPoolExecutor

from app.words import catalogue


def test_phones_that_come_together_after_a_restart_share_one_compiling(monkeypatch):
    compiled, together, write = [], threading.Barrier(8), catalogue.write_mo
    monkeypatch.setattr(catalogue, "write_mo", lambda *arguments: (compiled.append(1), write(*arguments)))
    behind_the_front_cache = catalogue.translations.__wrapped__
    behind_the_front_cache.cache_clear()

    def ask(_):
        together.wait()
        return behind_the_front_cache("cs").gettext("Standings")

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(ask, range(8))) == {"Pořadí"}
    assert compiled == [1]
