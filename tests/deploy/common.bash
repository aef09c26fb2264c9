# shellcheck shell=bash
# For the checks. Each starts in an empty folder, with the build's carcsim on its PATH.
set -eEuo pipefail
trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
: "${SOURCE:?start this through tests/deploy/run}" "${BUILD:?}"
export MAIN_JOB="run --games 40 --players 4 --expansions all --bots heuristic --format json"

fail() {
  echo "$*" >&2
  exit 1
}

need() {
  local program
  for program; do command -v "$program" >/dev/null || fail "This needs $program, which 'make test-deploy' installs."; done
}

# usage: isolate UNSHARE-FLAG...
# Starts the check again as root, in namespaces of its own. Its processes and mounts end with it, and with --net there
# is no interface but loopback.
isolate() {
  if [[ -z ${ISOLATED-} ]]; then
    local as_root=()
    ((EUID == 0)) || as_root=(sudo --preserve-env env "PATH=$PATH")
    "${as_root[@]}" unshare --pid --fork --mount-proc "$@" true || fail "This needs root, and the right to make namespaces."
    exec "${as_root[@]}" env ISOLATED=1 unshare --pid --fork --kill-child --mount-proc "$@" "$0"
  fi
  [[ " $* " != *" --net "* ]] || ip link set lo up
}

# Puts conda-forge's programs on the PATH, where Debian has none.
need_from_conda() {
  local prefix=$SOURCE/build/deploy-tools
  if [[ ! -e $prefix/complete ]]; then
    command -v micromamba >/dev/null || fail "This needs micromamba, to install $* from conda-forge."
    echo "Installing Kubernetes, etcd, Compose and actionlint (1 GB) from conda-forge into $prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      kubernetes-server=1.34 kubernetes-client=1.34 etcd docker-compose actionlint
    touch "$prefix/complete"
  fi
  PATH=$prefix/bin:$PATH
  need "$@"
}

await() {
  local deadline=$((SECONDS + 300))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "Waited in vain for: $*"
    sleep 0.3
  done
}

# usage: expect_refusal TEXT COMMAND...
expect_refusal() {
  local status=0 said
  said=$("${@:2}" 2>&1) || status=$?
  [[ $status == 2 && $said == *"$1"* ]] || fail "Expected status 2 and '$1' from '${*:2}', not $status and: $said"
}

digest_of() { /usr/bin/python3 -c 'import json, sys; print(json.load(open(sys.argv[1]))["digest"])' "$1"; }

# usage: expect_local_digest RESULT.json ARGUMENT...
expect_local_digest() {
  "$BUILD/bin/carcsim" "${@:2}" --format json >local.json
  local here there
  here=$(digest_of local.json)
  there=$(digest_of "$1")
  [[ $here == "$there" ]] || fail "$1 has the digest $there, but a local run gives $here."
  echo "$1 has the local digest, $here"
}

expect_main_job() {
  # shellcheck disable=SC2086
  expect_local_digest "$1" $MAIN_JOB
}

# usage: package_file deb|tar.gz
package_file() {
  local files=("$SOURCE"/build/package/carcsim*."$1")
  [[ -f ${files[0]} && ${#files[@]} == 1 ]] || fail "build/package must hold one .$1; run 'make package'."
  echo "${files[0]}"
}

# Prints the path of an archive of Debian 12 with nothing but apt, made from this machine's package sources.
bare_debian() {
  local archive=$SOURCE/build/bare-debian.tar sources=/etc/apt/sources.list.d/debian.sources
  if [[ ! -e $archive ]]; then
    need mmdebstrap
    [[ -e $sources ]] || sources=/etc/apt/sources.list
    mmdebstrap --quiet --variant=apt --format=tar bookworm "$archive.part" "$sources" >&2 || fail "mmdebstrap failed."
    mv "$archive.part" "$archive"
  fi
  echo "$archive"
}

mount_system_folders() {
  mkdir -p root/{proc,dev,sys,tmp}
  chmod 1777 root/tmp
  mount --types proc proc root/proc
  mount --rbind /dev root/dev
  mount --types sysfs --read-only sysfs root/sys
}

make_debian_root() {
  local archive
  archive=$(bare_debian)
  mkdir root
  tar --extract --file "$archive" --directory root
  cp /etc/hosts /etc/resolv.conf root/etc/
  mount_system_folders
}

# usage: in_root UID SCRIPT
# The root is moved over /, since in a plain chroot the kernel refuses the namespaces of Chromium's sandbox.
in_root() {
  # shellcheck disable=SC2016
  env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/tmp LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
    ${http_proxy:+"http_proxy=$http_proxy"} unshare --mount sh -ec '
      mount --rbind root root && cd root && mount --no-mtab --move . /
      exec chroot --userspec="$0:$0" . /bin/sh -ec "$1"' "$1" "$2"
}

buildah() { command buildah --root "$PWD/storage" --runroot "$PWD/storage-run" "$@"; }

# usage: build_image CONTEXT BUILDAH-FLAG...
# Builds the Containerfile as `carcsim`, on a base that needs no registry.
build_image() {
  local archive base
  archive=$(bare_debian)
  base=$(buildah from scratch)
  buildah add --quiet "$base" "$archive" /
  buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$base"
  buildah commit --quiet --rm "$base" localhost/base >/dev/null
  buildah build --pull-never --isolation chroot --build-arg BASE=localhost/base --tag carcsim \
    --file "$1/deploy/container/Containerfile" "${@:2}" "$1" >image.log 2>&1 || fail "$(tail -n 30 image.log)"
}
