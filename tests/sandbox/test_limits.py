"""Passing a limit costs that one exercise, and no other."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

SPIN = """
def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
"""
# The line to the grader is the one pipe that is open for writing.
FORGE = """
def forge(data, framed=True):
    import contextlib, stat, struct
    for fd in range(3, 10):
        with contextlib.suppress(OSError):
            if stat.S_ISFIFO(os.fstat(fd).st_mode):
                return os.write(fd, struct.pack('<I', len(data)) * framed + data)
"""
# What the first answer does, its verdict, and words from its feedback.
EXCESSES = {
    "python_loop": ("while True: n += 1", "timeout", "time limit"),
    "numpy_loop": ("np.broadcast_to(1.0, (10**6, 10**7)).sum()", "timeout", "time limit"),
    "loop_in_threads": (
        "(t := threading.Thread(target=spin, args=[999])).start(); t.join()",
        "timeout",
        "time limit",
    ),
    "sleeper": ("time.sleep(999)", "timeout", "time limit"),
    "endless_output": ("while True: print('x' * 999); os.write(1, b'x' * 999)", "timeout", ""),
    "huge_allocation": ("np.ones(10**11)", "memory", ""),
    "slow_growth": ("kept = []\nwhile True: kept.append(np.empty(10**5))", "memory", ""),
    "private_map": ("import mmap; mmap.mmap(-1, 2**31, mmap.MAP_PRIVATE)", "memory", "memory"),
    "shared_map": ("import mmap; mmap.mmap(-1, 2**31)", "memory", "memory"),
    "huge_result": ("return np.zeros(900_000)", "wrong", "8 MB"),
    "endless_result": ("import itertools; return itertools.count()", "wrong", ""),
    "deep_result": ("for _ in range(50): n = [n]", "error", "nested"),
    "very_deep_result": ("for _ in range(50_000): n = [n]", "wrong", "nested"),
    "many_threads": (
        "threading.stack_size(2**16)\n"
        "for _ in range(99): threading.Thread(target=time.sleep, args=[99]).start()\n"
        "time.sleep(99)",
        "error",
        "64 threads",
    ),
    "many_files": (
        "for k in range(2001): os.close(os.open(str(k), os.O_CREAT))\ntime.sleep(99)",
        "error",
        "2000 files",
    ),
    "large_file": ("open('a', 'w').truncate(2**27)", "error", "too large"),
    "large_folder": (
        "for name in 'abcde': open(name, 'w').truncate(2**26)\ntime.sleep(99)",
        "error",
        "256 MB",
    ),
    "nameless_files": (
        "import tempfile\nkept = [tempfile.TemporaryFile() for _ in range(5)]\n"
        "for file in kept: file.truncate(2**26)\ntime.sleep(99)",
        "error",
        "256 MB",
    ),
    "deep_folder": (
        "os.mkdir('closed', 0)\n"
        "for _ in range(1100): os.mkdir('folder'); os.chdir('folder')\ntime.sleep(99)",
        "error",
        "2000 files",
    ),
    "lost_helper": ("os.path.exists('one.csv') and os.remove('one.csv'); return -1", "wrong", ""),
    "junk": ("forge(b'\\xff' * 99, framed=False)", "error", "8 MB"),
    "not_plain_data": ("forge(b'cos\\nsystem\\n.')", "error", "not plain data"),
    "half_a_message": ("forge(b'\\0\\0\\1\\0', framed=False)", "timeout", ""),
    "forged_pass": ("""forge(b'["failed","passed","",""]')""", "error", "interfered"),
    "forged_fault": ("""forge(b'["failed","grader_fault","",""]')""", "error", "interfered"),
    "forged_callbacks": ("""while True: forge(b'["callback",7,[],{}]')""", "timeout", ""),
}
WITHIN_LIMITS = {
    "slow_import": "from scipy import signal, stats",
    "output_flood": "for _ in range(9): print('x' * 10**6); os.write(2, b'x' * 10**6)",
    "thread_left_running": "threading.Thread(target=spin, args=[999]).start()",
}


@pytest.fixture(scope="module")
def lab(new_lab):
    lab = new_lab(seconds=0.3, memory_mb=256)
    second = "time.sleep(0.01); return n * int(open('one.csv').read())"
    for name, (body, _, _) in EXCESSES.items():
        lab.hand_in(name, body, SPIN, FORGE, files={"one.csv": "1"}, second=second)
    for name, body in WITHIN_LIMITS.items():
        lab.hand_in(name, body, SPIN, second="time.sleep(0.4); return n")
    lab.hand_in("memory_of_the_grader", third="f([0], 10**8)")
    lab.hand_in("wrong_with_a_callback", third="return f(n) + 1")
    lab.hand_in("time_of_the_grader", third="f('sum', 10**12)")
    lab.hand_in("endless_scratch", "return -1", *["while True: pass"] * 50)
    needed = [f"x{k} = [0 for _ in iter(int, 1) if 0]" for k in range(15)]
    lab.hand_in("endless_needed", "pass", *needed, second=" + ".join(f"x{k}" for k in range(15)))
    return lab.grade("--jobs", "3")


@pytest.mark.parametrize("name", EXCESSES)
def test_only_that_exercise_loses(lab, name):
    _, verdict, words = EXCESSES[name]
    assert lab.verdicts(name) == [verdict, "passed", "passed"], lab.words(name)
    assert words in lab.words(name)


@pytest.mark.parametrize("name", WITHIN_LIMITS)
def test_a_nuisance_within_the_limits_costs_nothing(lab, name):
    assert lab.verdicts(name) == ["passed"] * 3, lab.words(name)


def test_work_in_a_callback_is_limited_too(lab):
    assert lab.verdicts("memory_of_the_grader") == ["passed", "passed", "memory"]
    assert lab.verdicts("time_of_the_grader") == ["passed", "passed", "timeout"]


def test_a_wrong_answer_to_a_test_that_passes_its_own_function_is_marked(lab):
    assert lab.verdicts("wrong_with_a_callback") == ["passed", "passed", "wrong"]


def test_endless_cells_cost_only_the_answers_that_need_them(lab):
    assert lab.verdicts("endless_scratch") == ["wrong", "passed", "passed"]
    assert lab.verdicts("endless_needed") == ["passed", "timeout", "passed"]


def test_nothing_is_left_and_reports_stay_small(lab):
    assert not lab.strays() and not list(lab.temp.iterdir())
    assert max(path.stat().st_size for path in lab.out.glob("*/lab.json")) < 20_000


def test_what_is_just_under_a_limit_adds_up(new_lab):
    lab = new_lab(seconds=0.1, calls=80)
    lab.hand_in("slow", "spin(0.08)", SPIN, second="return first(n)")
    lab.hand_in("wordy", "return str(n) + ' ' * 10**6")
    assert lab.grade().verdicts("slow") == ["pending", "passed", "passed"], lab.words("slow")
    assert lab.verdicts("wordy") == ["wrong", "passed", "passed"]
    assert "24 MB" in lab.words("wordy")


def test_a_busy_machine_changes_no_mark(new_lab):
    """The grader shares one core with four loops, so each call takes several times the limit."""
    lab = new_lab(seconds=0.2)
    pin = f"import os; os.sched_setaffinity(0, [{max(os.sched_getaffinity(0))}])"
    crowd = f"{pin}\nwhile not os.path.exists('go'): __import__('time').sleep(0.02)\nwhile 1: pass"
    lab.hand_in(
        "honest",
        "(t := threading.Thread(target=spin, args=[0.12])).start(); t.join()",
        SPIN,
        third="for _ in range(20): f('sum', 5 * 10**4)\nreturn f(n)",
    )
    loops = [subprocess.Popen([sys.executable, "-c", crowd], cwd=lab.root) for _ in range(4)]
    try:
        # They begin once the grader has a process for the answers.
        before = f"""{pin}
from dendrolab.execution.processes import Process
start = Process.__init__
Process.__init__ = lambda *args: start(*args) or open('go', 'w').close()
"""
        lab.grade(before=before)
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
    assert lab.verdicts("honest") == ["passed"] * 3, lab.words("honest")
