# shellcheck shell=bash
# What scripts/demo, build and test share: getting the packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each entry is a Debian package, then how to tell elsewhere that its contents are there: a program
# on the PATH, pc:MODULE for pkg-config, or py:MODULE for Python.
# shellcheck disable=SC2034 # these are for the scripts that source this one
{
    demo_needs=(
        gcc=cc libc6-dev=cc make=make cmake=cmake pkg-config=pkg-config
        libuv1-dev=pc:libuv 'libmsgpack-dev=pc:msgpack|pc:msgpack-c'
        'liblua5.4-dev=pc:lua5.4|pc:lua-5.4|pc:lua54|pc:lua' libinih-dev=pc:inih
        libjansson-dev=pc:jansson libxkbcommon-dev=pc:xkbcommon libcglm-dev=pc:cglm
        libsdl2-dev=pc:sdl2 libevdev-dev=pc:libevdev libudev-dev=pc:libudev libxcb1-dev=pc:xcb
        libxcb-xinput-dev=pc:xcb-xinput
    )
    build_needs=(
        "${demo_needs[@]}" libsystemd-dev=pc:libsystemd scdoc=scdoc libassimp-dev=pc:assimp
        libopenxr-dev=pc:openxr libgtk-4-dev=pc:gtk4 libssl-dev=pc:openssl
        libpcsclite-dev=pc:libpcsclite
    )
    test_needs=(
        'g++=c++' git=git libcmocka-dev=pc:cmocka python3-msgpack=py:msgpack xvfb=Xvfb
        xdotool=xdotool x11-xkb-utils=setxkbmap dbus-daemon=dbus-daemon python3-dbus=py:dbus
        python3-gi=py:gi desktop-file-utils=desktop-file-validate dpkg-dev=cc file=file
        at-spi2-core=py:pyatspi python3-pyatspi=py:pyatspi fonts-dejavu-core=fc-list
        openssl=openssl love=love libgl1=love libgl1-mesa-dri=love
    )
    rig_needs=(
        python3-evdev=py:evdev qemu-system-x86=qemu-system-x86_64 udev=udevadm kmod=kmod cpio=cpio
        xz-utils=xz
    )
    bench_needs=(
        gnuplot-nox=gnuplot libembree-dev=cc libbullet-dev=pc:bullet python3-pydantic=py:pydantic
        python3-pydbus=py:pydbus python3-pkg-resources=py:pkg_resources "${rig_needs[@]}"
    )
    coverage_needs=(gcovr=gcovr)
    fuzz_needs=(clang=clang libclang-rt-14-dev=clang)
    full_needs=(
        clang-format=clang-format clang-tidy=clang-tidy lua-check=luacheck shellcheck=shellcheck
        pyflakes3=py:pyflakes "${rig_needs[@]}" systemd=systemctl dbus=dbus-daemon
        libpam-systemd=loginctl iproute2=ip openxr-layer-apidump=pc:openxr
        openxr-layer-corevalidation=pc:openxr libident=cc libwrap0=cc mount=mount
        umockdev=umockdev-wrapper gir1.2-umockdev-1.0=umockdev-wrapper "${fuzz_needs[@]}"
        bubblewrap=bwrap acl=setfacl
    )
}

# The system's own, which sees the modules that its packages install.
python=/usr/bin/python3

say() {
    echo "==> $*" >&2
}

is_debian_12() {
    grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release 2>/dev/null
}

is_present() {
    local package=${1%%=*} probes probe
    if is_debian_12; then
        [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]]
        return
    fi
    IFS='|' read -ra probes <<<"${1#*=}"
    for probe in "${probes[@]}"; do
        case $probe in
        pc:*) pkg-config --exists "${probe#pc:}" ;;
        py:*) "$python" -c "import ${probe#py:}" ;;
        *) command -v "$probe" ;;
        esac >/dev/null 2>&1 && return
    done
    return 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

need() {
    local entry missing=()
    for entry in "$@"; do
        is_present "$entry" || missing+=("${entry%%=*}")
    done
    ((${#missing[@]})) || return 0
    if ! is_debian_12; then
        say "First install your system's equivalents of these Debian packages: ${missing[*]}"
        exit 1
    elif ((EUID != 0)) && ! command -v sudo >/dev/null; then
        say "There is no sudo. As root, run: apt-get install ${missing[*]}"
        exit 1
    fi
    say "Installing with apt-get: ${missing[*]}"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 install \
        --no-install-recommends "${missing[@]}" >/dev/null
}

# build FOLDER [CMAKE OPTION]...: prints the build's output only if it fails. $target may name some.
build() {
    local folder=$root/$1 output targets
    read -ra targets <<<"${target:-all}"
    say "Building in $1"
    # Packages may have come since an earlier run turned their options off.
    if ! output=$(cmake -S "$root" -B "$folder" -U 'INTERACT_*' "${@:2}" 2>&1 &&
        cmake --build "$folder" --parallel "$(nproc)" --target "${targets[@]}" 2>&1); then
        echo "$output" >&2
        exit 1
    fi
}

build_fuzzers() {
    target=fuzzers build build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 \
        -DINTERACT_{TESTS,SANITIZE,FUZZ}=ON
}
