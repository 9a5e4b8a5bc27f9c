"""Code that makes a grader behave as on a system that lacks something."""

import time


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")


def everywhere(code):
    """Has every interpreter that the grader starts run `code` first."""
    return f"""
import subprocess
start = subprocess.Popen.__init__
def patched(self, command, **options):
    if command[1:2] == ['-c']:
        command = [*command[:2], {code!r} + '\\n' + command[2]]
    start(self, command, **options)
subprocess.Popen.__init__ = patched
"""


# The kernel answers as one without Landlock does.
NO_LANDLOCK = """
import errno, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
rules.load()
"""
NO_LIBSECCOMP = everywhere(
    "import ctypes.util as u; f = u.find_library\n"
    "u.find_library = lambda name: None if name == 'seccomp' else f(name)",
)
NOT_LINUX = everywhere(
    "import sys, numpy.random, psutil, ctypes, tempfile, zoneinfo\nsys.platform = 'freebsd14'\n"
    "sys.modules.update(py_landlock=None, pyseccomp=None, resource=None, fcntl=None, pwd=None)",
)
NOT_LINUX += "import psutil, numpy, zoneinfo; sys.platform = 'freebsd14'; psutil.LINUX = False"
FIRST_LANDLOCK = everywhere("import py_landlock; py_landlock.get_abi_version = lambda: 1")
