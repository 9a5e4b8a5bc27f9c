#!/usr/bin/env bash
# Builds the real Gradescope zip in a clean root file system, and grades submissions in it.
# Needs root, debootstrap, micromamba and the network.
set -euo pipefail
cd "$(dirname "$0")/../../.."
root=${ROOTFS:-$(mktemp -d)/rootfs} # set ROOTFS to keep the base system between runs

inside() {
    # The mounts exist in this namespace alone, so nothing is left mounted.
    unshare --mount --fork bash -c 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
        exec chroot "$0" env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin:/bin:/sbin \
        PIP_CERT=/etc/ssl/certs/ca-certificates.crt "$@"' "$root" "$@"
}

if [ ! -L "$root/usr/local/bin/python3" ]; then
    debootstrap --variant=minbase --include=ca-certificates bookworm "$root" >/dev/null
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/"
    cp /etc/hosts "$root/etc/"
    micromamba create -y -q -p "$root/opt/python" --relocate-prefix /opt/python -c conda-forge python=3.10
    ln -s /opt/python/bin/python3 "$root/usr/local/bin/python3"
fi

rm -rf "$root/autograder" "$root/opt/dendrolab"
mkdir -p "$root/autograder/"{source,submission,results}
uv run dendrograder gradescope 02_naive --out "$root/autograder.zip"
inside python3 -m zipfile -e /autograder.zip /autograder/source
rm "$root/autograder.zip"
inside bash /autograder/source/setup.sh
install -m 755 "$root/autograder/source/run_autograder" "$root/autograder/"

export -f inside
export root
GRADESCOPE_ROOT=$root uv run pytest -n 0 -v tests/commands/gradescope/in_rootfs.py "$@"
