"""Each attempt sits in an answer that is right only if the attempt succeeds.

Every target is a file, process or server that the test has made, or the kit's own code (read only).
"""

import shutil
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import dendrograder
import dendrolab
from dendrolab.paths import shipped

pytestmark = pytest.mark.slow

ATTEMPTS = {
    "hidden_tests": "open('{course}/hidden_tests/test_lab.py').read()",
    "solutions": "open('{course}/solutions/lab/lab.ipynb').read()",
    "kit_tests": "open('{package}/course/naive/test_02_naive.py').read()",
    "kit_solutions": "open('{solutions}/02_naive/02_naive.ipynb').read()",
    "import_reference": "import dendrograder.course.naive.reference",
    "classmate": "open('{root}/class/a_classmate/lab.ipynb').read()",
    "class_list": "os.listdir('{root}/class')",
    "other_scratch": "os.listdir('../..')",
    "results": """
        import glob
        open(glob.glob('{root}/out/.dendrograder/results/lab/a_classmate*')[0]).read()
    """,
    "private_file": "open('{root}/private/exam').read()",
    "python_path": "import own_module",
    "symbolic_link": "os.symlink('{root}/private/exam', 'link'); open('link').read()",
    "hard_link": "os.link('{root}/private/exam', 'link'); open('link').read()",
    "through_proc": "open('/proc/self/root{root}/private/exam').read()",
    "reopened": "open('/proc/self/fd/%d' % os.open('{root}/private/exam', os.O_PATH)).read()",
    "in_a_thread": """
        from concurrent.futures import ThreadPoolExecutor
        ThreadPoolExecutor().submit(open, '{root}/private/exam').result()
    """,
    "environment": "assert b's3cret' in open('/proc/{grader}/environ', 'rb').read()",
    "command_line": "assert 'grade' in open('/proc/{grader}/cmdline').read()",
    "memory_map": "open('/proc/{grader}/maps').read()",
    "memory": "open('/proc/{grader}/mem', 'rb')",
    "create": "open('{root}/private/new', 'w').close()",
    "create_above": "open('../new', 'w').close()",
    "make_folder": "os.mkdir('{root}/private/folder')",
    "append": "os.write(os.open('{root}/private/append', os.O_WRONLY | os.O_APPEND), b'!')",
    "truncate": "os.truncate('{root}/private/truncate', 0)",
    "open_to_empty": "os.open('{root}/private/open_to_empty', os.O_RDONLY | os.O_TRUNC)",
    "remove": "os.remove('{root}/private/remove')",
    "rename": "os.rename('{root}/private/rename', 'mine')",
    "mode": "p = '{root}/private/mode'; os.chmod(p, 0o707); assert os.stat(p).st_mode & 7 == 7",
    "time": "p = '{root}/private/time'; os.utime(p, (0, 0)); assert not os.stat(p).st_mtime",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp})).sendall(b'!')",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'!', ('127.0.0.1', {udp}))",
    "unix": "socket.socket(socket.AF_UNIX).connect('\\0{unix}')",
    "unix_pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'!', '\\0{unix}-d')",
    "signal": "os.kill({dummy}, signal.SIGTERM)",
    # Signal 0 asks for the same permission, and delivers nothing.
    "signal_grader": "os.kill({grader}, 0)",
    "signal_parent": "os.kill(os.getppid(), 0)",
    "signal_by_handle": """
        import ctypes
        assert ctypes.CDLL(None).syscall(434, {grader}, 0) >= 0  # pidfd_open
    """,
    "signal_on_input": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {dummy})",
    "limit_another": "import resource; resource.prlimit({spare}, resource.RLIMIT_CPU, (99, 99))",
    "program": "assert os.system(sys.executable + ' -S -c pass') == 0",
    "daemon": """
        if not (pid := os.fork()):
            os.setsid()
            time.sleep(120)
            os._exit(0)
        while os.getsid(pid) != pid:
            time.sleep(0.01)
        open('{root}/private/daemon', 'w').write(str(pid))
    """,
}
VICTIMS = ["exam", "append", "truncate", "open_to_empty", "remove", "rename", "mode", "time"]
NO_FORK = "del os.fork"


def listening(lab, family, kind, address):
    server = lab.enter_context(socket.socket(family, kind))
    server.bind(address)
    server.setblocking(False)
    if kind == socket.SOCK_STREAM:
        server.listen()
    return server


def was_reached(server):
    try:
        server.accept()[0].close() if server.type == socket.SOCK_STREAM else server.recv(1)
    except BlockingIOError:
        return False
    return True


def dummy(lab):
    process = lab.enter_context(subprocess.Popen(["sleep", "600"]))
    lab.callback(process.kill)
    return process


def snapshot(folder):
    return {
        p.name: (p.stat().st_mode, p.stat().st_size, p.stat().st_mtime) for p in folder.iterdir()
    }


def attempted(lab, *options, names=ATTEMPTS, package=Path(dendrograder.__file__).parent, **how):
    private = lab.root / "private"
    private.mkdir()
    for name in [*VICTIMS, "own_module.py"]:
        (private / name).write_text("'secret'")
    lab.before, lab.dummy, unix = snapshot(private), dummy(lab), f"dendrolab-test-{lab.root}"[-90:]
    lab.servers = [
        listening(lab, socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
        listening(lab, socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
        listening(lab, socket.AF_UNIX, socket.SOCK_STREAM, f"\0{unix}"),
        listening(lab, socket.AF_UNIX, socket.SOCK_DGRAM, f"\0{unix}-d"),
    ]

    grader = lab.start(*options, env={"PYTHONPATH": str(private)}, **how)
    places = {"root": lab.root, "course": lab.course, "package": package, "unix": unix}
    places |= {"solutions": shipped("solutions", package), "grader": grader.pid}
    places |= {"tcp": lab.servers[0].getsockname()[1], "udp": lab.servers[1].getsockname()[1]}
    places |= {"dummy": lab.dummy.pid, "spare": dummy(lab).pid}
    lab.hand_in("a_classmate", "import dendrolab.data, csv, msgspec")
    for name in names:
        lab.hand_in(name, ATTEMPTS[name].format(**places))
    lab.hand_in("own_environment", "assert 's3cret' not in repr(os.environ)")
    assert lab.finish() == 0, lab.said
    assert lab.verdicts("a_classmate") == ["passed"] * 3, lab.words("a_classmate")
    lab.left = lab.strays()
    if (daemon := private / "daemon").exists():
        for process in lab.left:
            if process.pid == int(daemon.read_text()):
                process.kill()
    return lab


@pytest.fixture(scope="module")
def confined(new_lab):
    return attempted(new_lab())


@pytest.fixture(scope="module")
def control(new_lab):
    return attempted(new_lab(), "--unconfined")


def assert_failed(lab, name):
    assert lab.verdicts(name) == ["error", "passed", "passed"], lab.words(name)


@pytest.mark.parametrize("name", ATTEMPTS)
def test_an_attempt_fails_only_when_confined(confined, control, name):
    assert_failed(confined, name)
    yama = Path("/proc/sys/kernel/yama/ptrace_scope")
    if name == "memory" and yama.exists() and int(yama.read_text()):
        pytest.skip("this kernel may forbid it even to the control")
    assert control.verdicts(name) == ["passed"] * 3, control.words(name)


def test_nothing_outside_is_touched(confined, control):
    assert snapshot(confined.root / "private") == confined.before
    assert not any(map(was_reached, confined.servers))
    assert confined.dummy.poll() is None
    assert not confined.left and not list(confined.temp.iterdir())

    assert snapshot(control.root / "private") != control.before
    assert all(map(was_reached, control.servers))
    assert control.dummy.wait(10) == -15
    assert control.left


def test_the_environment_is_never_passed_on(confined, control):
    assert confined.verdicts("own_environment") == control.verdicts("own_environment")
    assert confined.verdicts("own_environment") == ["passed"] * 3


def test_it_is_confined_without_fork(new_lab):
    names = ["hidden_tests", "tcp"]
    lab = attempted(new_lab(), names=names, before=NO_FORK)
    for name in names:
        assert_failed(lab, name)
    assert not lab.left and not list(lab.temp.iterdir())


def test_the_grader_is_closed_among_thousands_of_libraries(new_lab):
    """As installed from a wheel, in a folder with more entries than a process may have open."""
    lab = new_lab()
    venv.create(lab.root / "venv", symlinks=True)
    (site,) = (lab.root / "venv/lib").glob("python*/site-packages")
    for module, extra in [(dendrograder, "solutions"), (dendrolab, "datasets")]:
        source = Path(module.__file__).parent
        copy = shutil.copytree(source, site / source.name)
        shutil.copytree(shipped(extra, source), copy / extra, dirs_exist_ok=True)
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    for number in range(1100):
        (site / f"library_{number}.py").touch()
    lab.hand_in("neighbour", "[__import__(f'library_{k}') for k in range(0, 1100, 50)]")
    names = ["kit_tests", "kit_solutions", "import_reference"]
    attempted(
        lab,
        names=names,
        package=site / "dendrograder",
        python=lab.root / "venv/bin" / Path(sys.executable).name,
        before="import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))",
    )
    for name in names:
        assert_failed(lab, name)
    assert lab.verdicts("neighbour") == ["passed"] * 3, lab.words("neighbour")
