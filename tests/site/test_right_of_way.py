"""Long work stands aside while a request of play is being served."""

from concurrent.futures import ThreadPoolExecutor, wait

from campaigns.core.util import right_of_way as module
from campaigns.core.util.right_of_way import right_of_way, standing_aside


def test_work_waits_until_the_request_is_served(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(1) as pool:
        with right_of_way():
            work = pool.submit(list, standing_aside("ab"))
            assert not wait([work], 0.05).done
        assert work.result(30) == ["a", "b"]


def test_work_goes_on_beside_a_request_that_never_ends():
    with right_of_way():
        assert list(standing_aside("ab")) == ["a", "b"]
