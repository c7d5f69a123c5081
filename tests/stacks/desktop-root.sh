# shellcheck shell=bash
# What the stacks kwin, kwin5 and gnome share. Each runs a test with the packages of a Debian suite as
# its root folder, where it has no device, no network and none of the user's sockets.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/setup.sh"

suite=trixie
common_packages=(
    base-files bash bubblewrap coreutils dash dbus-daemon fonts-dejavu-core foot libc-bin libegl-mesa0
    libgl1-mesa-dri libglib2.0-bin libsdl2-2.0-0 python3 python3-gi python3-msgpack xwayland
)

# fetch_root DIR PACKAGE...: also does what the packages' own scripts would.
fetch_root() {
    local dir=$1 wanted=("${common_packages[@]}" "${@:2}")
    [[ ! -e $dir/asked || $(<"$dir/asked") != "${wanted[*]}" ]] || return 0
    say "Fetching $2 into ${dir#"$root"/}; nothing is installed on the system"
    "$root/tests/rigs/unpack-debian" "$suite" "$dir" "${wanted[@]}"
    # Debian 12's packages still put some programs into /bin.
    [[ -L $dir/root/bin ]] || cp -an "$dir/root/bin/." "$dir/root/usr/bin"
    echo 'player:x:1000:1000::/tmp:/bin/sh' >"$dir/root/etc/passwd"
    printf '%s required pam_permit.so\n' auth account |
        tee "$dir"/root/etc/pam.d/{kde,other} >/dev/null
    printf '%032d\n' 1 >"$dir/root/etc/machine-id"
    mkdir -p "$dir"/root/{source,build,host-libraries}
    bwrap --unshare-all --bind "$dir/root" / --dev /dev \
        sh -c 'glib-compile-schemas /usr/share/glib-2.0/schemas >/dev/null 2>&1; fc-cache'
    echo "${wanted[*]}" >"$dir/asked"
}

# copy_missing_libraries DIR: our programs are built here, for libraries that the root may lack.
copy_missing_libraries() {
    local name path
    rm -rf "$1/libraries"
    mkdir "$1/libraries"
    ldd "$1"/build/bin/interact{d,ctl} | while read -r name _ path _; do
        [[ $path != /* || -e $1/packages/root/usr/lib/x86_64-linux-gnu/$name ]] ||
            [[ $name == libinteract* ]] || cp -f "$path" "$1/libraries/$name"
    done
}

# test_desktop NAME PACKAGE...: runs test_NAME.py, or those of its tests that $TESTS names.
test_desktop() {
    local dir=$root/build/stacks/$1 tests
    read -ra tests <<<"${TESTS:-}"
    need "${demo_needs[@]}" libsystemd-dev=pc:libsystemd bubblewrap=bwrap
    fetch_root "$dir/packages" "${@:2}"
    target="interactd interactctl" build "build/stacks/$1/build" -DCMAKE_BUILD_TYPE=Debug \
        -DINTERACT_{TESTS,MODEL,OPENXR}=OFF
    copy_missing_libraries "$dir"

    say "Testing with $(grep "^$2_" "$dir/packages/versions")"
    # The shell's first command ends at once, so that here, as on a real machine, process 2 is none of
    # the user's. That is the number which a game has in a sandbox.
    # shellcheck disable=SC2016 # it is for the inner shell
    exec bwrap --unshare-all --uid 1000 --gid 1000 --die-with-parent --as-pid-1 \
        --ro-bind "$dir/packages/root" / --proc /proc --dev /dev --tmpfs /run --tmpfs /tmp \
        --tmpfs /sys --dir /sys/fs/cgroup \
        --ro-bind "$root" /source --ro-bind "$dir/build" /build \
        --ro-bind "$dir/libraries" /host-libraries --chdir /source/tests/stacks \
        --clearenv --setenv PATH /usr/bin --setenv LANG C.UTF-8 --setenv INTERACT_BUILD /build \
        --setenv LD_LIBRARY_PATH /build/lib:/host-libraries \
        --setenv PYTHONPATH /source/tests/system \
        bash -c 'mkdir -m 1777 /tmp/.X11-unix; python3 -B "$@"; exit' - "test_$1.py" -v "${tests[@]}"
}
