import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from sleighbell.voice.processes.child import Child, ChildFailed
from tests.harness.product import alive
from tests.harness.waiting import until


def test_a_crash_costs_one_call():
    with closing(Child("ctypes:CDLL", None)) as library:
        with pytest.raises(ChildFailed, match="crashed"):
            library.call("abort", seconds=60)
        assert library.call("abs", -3, seconds=60) == 3


def test_a_hang_costs_one_call():
    with closing(Child("threading:Event")) as event:
        with pytest.raises(ChildFailed, match="hung"):
            event.call("wait", seconds=0.1)
        assert event.call("is_set", seconds=60) is False


def test_a_failure_to_load_names_its_cause():
    with pytest.raises(ChildFailed, match="FileNotFoundError"):
        Child("builtins:open", "/no/such/model")


def test_a_busy_child_dies_with_its_parent():
    program = (
        "from sleighbell.voice.processes.child import Child\n"
        "child = Child('threading:Event')\n"
        "print(flush=True)\n"
        "child.call('wait', seconds=600)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        (child,) = psutil.Process(parent.pid).children()
        parent.kill()
    assert until(lambda: not alive(child), "the child to die")
