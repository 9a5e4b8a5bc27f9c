#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. The system's python3 is left as it is.
set -euo pipefail
umask 022
source=/autograder/source
home=/opt/dendrolab

# The pins in requirements.txt have wheels for these versions alone.
if ! python3 -c "import sys; sys.exit(not (3, 10) <= sys.version_info < (3, 14))" 2>/dev/null; then
    echo "This autograder needs Python 3.10 to 3.13, and the image has: $(python3 --version 2>&1)." >&2
    echo "Choose the base image Ubuntu 22.04 under Configure Autograder, and build again." >&2
    exit 1
fi

missing=()
python3 -c "import ensurepip" 2>/dev/null || missing+=(python3-venv)
python3 -c "import ctypes; ctypes.CDLL('libseccomp.so.2')" 2>/dev/null || missing+=(libseccomp2)
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

python3 -m venv "$home"
"$home/bin/python" -m pip install --quiet --no-cache-dir -r "$source/requirements.txt"

# Student code may read the environment, so only the student's side of the kit goes there.
packages=$("$home/bin/python" -c "import sysconfig; print(sysconfig.get_path('purelib'))")
cp -r "$source/public/dendrolab" "$packages/"
"$home/bin/python" -m compileall -q "$packages/dendrolab" "$source"
chmod -R a+rX "$home"
id dendrolab-student >/dev/null 2>&1 || useradd --system --no-create-home dendrolab-student
chmod go= "$source"

# Better a build that fails now than a class that gets wrong marks later.
PYTHONPATH="$source/private" "$home/bin/python" -m dendrograder.commands.on_gradescope @NAME@ --rehearse
