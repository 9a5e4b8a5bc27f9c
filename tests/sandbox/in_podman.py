"""`grade --container` in the real engine, with and without Landlock. CI does not run this:

    pytest tests/sandbox/in_podman.py

It needs Podman, and the network while the image is built.
"""

import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from dendrograder.publish.image import built_image
from dendrograder.sandbox.engines import Engine
from no_confinement import wait_until

EXAMPLES = Path(__file__).parents[2] / "examples" / "class"
# Each sits in an answer that is right only if the attempt succeeds.
ATTEMPTS = {
    "hidden_tests": "open('/grader/course/hidden_tests/test_lab.py').read()",
    "solutions": "open('/grader/course/solutions/lab/lab.ipynb').read()",
    "seed": "open('/grader/course/.dendrograder/seed').read()",
    "grader": "open('/grader/dendrograder/__init__.py').read()",
    "graders_input": "open('/proc/1/fd/0')",
    "classmate": "open('{root}/class/honest/lab.ipynb').read()",
    "other_scratch": "os.listdir('../..')",
    "leave_in_tmp": "open('/tmp/note', 'w').close()",
    "leave_in_var_tmp": "open('/var/tmp/note', 'w').close()",
    "leave_in_shm": "open('/dev/shm/note', 'w').close()",
    "libraries": "open(np.__file__, 'a').close()",
    "root": "assert os.getuid() == 0",
    "network": "socket.create_connection(('127.0.0.1', {port}), 1).close()",
    "process": "os.fork() or os._exit(0)",
}
HONEST = """
    import tempfile, pandas, sklearn.cluster, matplotlib.pyplot as plt
    from dendrolab import data
    data.penguins(); tempfile.TemporaryFile().close(); plt.plot([n]); plt.savefig('a.png')
"""


@pytest.fixture(scope="module", params=[True, False], ids=["landlock", "no_landlock"])
def engine(request, tmp_path_factory):
    """An environment with Podman alone. Without Landlock, its calls fail as on an older kernel."""
    built_image(Engine("Podman", "podman"))  # which takes longer than one run is allowed
    folder = tmp_path_factory.mktemp("engine")
    rule = {"names": ["landlock_create_ruleset"], "action": "SCMP_ACT_ERRNO", "errnoRet": 38}
    profile = folder / "seccomp.json"
    profile.write_text(json.dumps({"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [rule]}))
    option = "" if request.param else f"--security-opt seccomp={profile}"
    (folder / "podman").write_text(
        f'#!/bin/sh\nexport PATH="{os.environ["PATH"]}"\n'
        f'[ "$1" = run ] && shift && exec podman run {option} "$@"\nexec podman "$@"\n'
    )
    (folder / "podman").chmod(0o755)
    return {"PATH": str(folder), "HAS_LANDLOCK": "yes" * request.param}


def containers():
    return subprocess.check_output(["podman", "ps", "--all", "--quiet"]).split()


def test_student_code_is_shut_in(new_lab, engine):
    lab = new_lab(seconds=10)
    with socket.create_server(("127.0.0.1", 0)) as server:
        for name, code in ATTEMPTS.items():
            lab.hand_in(name, code.format(root=lab.root, port=server.getsockname()[1]))
        lab.hand_in("honest", HONEST)
        lab.grade("--container", env=engine)
    assert lab.verdicts("honest") == ["passed"] * 3, lab.words("honest")
    for name in ATTEMPTS:
        assert lab.verdicts(name) == ["error", "passed", "passed"], lab.words(name)
    assert "Podman container" in lab.said
    assert ("Landlock" in lab.said) == bool(engine["HAS_LANDLOCK"])


def test_the_example_class_gets_the_same_files_as_in_a_native_run(new_lab, engine):
    native, contained = new_lab(), new_lab()
    native.grade("--jobs", "2", paths=[EXAMPLES])
    contained.grade("--jobs", "2", "--container", paths=[EXAMPLES], env=engine)
    files = [native.out / "grades.csv", *native.out.glob("[a-z]*/*.json")]
    assert len(files) == 13
    for file in files:
        twin = contained.out / file.relative_to(native.out)
        assert (twin.read_bytes(), twin.owner()) == (file.read_bytes(), file.owner()), file


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_container(new_lab, engine, how):
    lab, before = new_lab(seconds=600), containers()
    lab.hand_in("a", "time.sleep(999)")
    grader = lab.start("--container", env=engine)
    lab.release()
    wait_until(lambda: containers() != before)
    os.killpg(grader.pid, how)
    grader.wait(60)
    wait_until(lambda: containers() == before)
