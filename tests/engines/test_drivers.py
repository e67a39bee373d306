"""A night without errors means something only if each driver would have noticed one."""

from tests.engines.device import PHONE
from tests.support.ports import wait_until

FAULTS = """(() => {
    setTimeout(() => { throw new Error("thrown"); });
    Promise.reject(new Error("rejected"));
    console.error("logged");
})()"""


def test_script_errors_are_noticed_and_outlast_their_page(new_device, watched_server):
    phone = new_device(PHONE)
    phone.open(watched_server.url)
    assert phone.script_errors() == []
    phone.evaluate(FAULTS)
    wait_until(lambda: len(phone.script_errors()) >= 3, "three errors", 10)
    phone.open(f"{watched_server.url}/tv")
    errors = " ".join(phone.script_errors())
    assert [word for word in ("thrown", "rejected", "logged") if word not in errors] == []
