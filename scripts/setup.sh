# shellcheck shell=bash
# What scripts/demo, build and test share: getting the packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each entry is a Debian package, then how to tell without apt that its contents are there: a program
# on the PATH, pc:MODULE or pc:MODULE@VERSION for pkg-config, py:MODULE for Python, or file:PATH. Any
# one of several will do. The file package-names has the packages' names on other systems.
# shellcheck disable=SC2034 # these are for the scripts that source this one
{
    demo_needs=(
        gcc=cc libc6-dev=cc make=make cmake=cmake pkg-config=pkg-config
        libuv1-dev=pc:libuv 'libmsgpack-dev=pc:msgpack|pc:msgpack-c'
        'liblua5.4-dev=pc:lua5.4|pc:lua-5.4|pc:lua54|pc:lua@5.4'
        libjansson-dev=pc:jansson libxkbcommon-dev=pc:xkbcommon libcglm-dev=pc:cglm
        libsdl2-dev=pc:sdl2 libevdev-dev=pc:libevdev libudev-dev=pc:libudev libxcb1-dev=pc:xcb
        libxcb-xinput-dev=pc:xcb-xinput libxcb-res0-dev=pc:xcb-res libwayland-dev=pc:wayland-client
        libglib2.0-dev=pc:glib-2.0
    )
    build_needs=(
        "${demo_needs[@]}" libsystemd-dev=pc:libsystemd scdoc=scdoc libassimp-dev=pc:assimp
        libopenxr-dev=pc:openxr libgtk-4-dev=pc:gtk4 libssl-dev=pc:openssl
        libpcsclite-dev=pc:libpcsclite libexpat1-dev=pc:expat
    )
    test_needs=(
        'g++=c++' git=git libcmocka-dev=pc:cmocka python3-msgpack=py:msgpack xvfb=Xvfb
        xdotool=xdotool x11-xkb-utils=setxkbmap dbus-daemon=dbus-daemon python3-dbus=py:dbus
        python3-gi=py:gi desktop-file-utils=desktop-file-validate dpkg-dev=cc file=file
        at-spi2-core=py:pyatspi python3-pyatspi=py:pyatspi fonts-dejavu-core=fc-list
        openssl=openssl love=love libgl1=love libgl1-mesa-dri=love xterm=xterm
        locales=file:/usr/share/i18n/locales/tr_TR
    )
    rig_needs=(
        python3-evdev=py:evdev qemu-system-x86=qemu-system-x86_64 udev=udevadm kmod=kmod cpio=cpio
        xz-utils=xz
    )
    bench_needs=(
        gnuplot-nox=gnuplot libembree-dev=cc libbullet-dev=pc:bullet python3-pydantic=py:pydantic
        python3-pydbus=py:pydbus python3-pkg-resources=py:pkg_resources "${rig_needs[@]}"
    )
    focus_needs=(
        bubblewrap=bwrap openbox=openbox i3lock=i3lock tmux=tmux sway=sway foot=foot
        swaylock=swaylock xwayland=Xwayland x11-xserver-utils=xhost libegl1=sway libgles2=sway
        twm=twm x11-utils=xwininfo
    )
    coverage_needs=(gcovr=gcovr)
    fuzz_needs=(clang=clang libclang-rt-dev=clang)
    lint_needs=(
        clang-format=clang-format clang-tidy=clang-tidy lua-check=luacheck shellcheck=shellcheck
        pyflakes3=py:pyflakes mypy=py:mypy node-typescript=tsc
    )
    full_needs=(
        "${rig_needs[@]}" systemd=systemctl dbus=dbus-daemon
        libpam-systemd=loginctl iproute2=ip openxr-layer-apidump=pc:openxr
        openxr-layer-corevalidation=pc:openxr libident=cc libwrap0=cc mount=mount
        umockdev=umockdev-wrapper gir1.2-umockdev-1.0=umockdev-wrapper "${fuzz_needs[@]}"
        acl=setfacl libvulkan-dev=pc:vulkan "${focus_needs[@]}"
    )
}

# The system's own, which sees the modules that its packages install.
python=/usr/bin/python3

os_release=/etc/os-release
[[ -e $os_release ]] || os_release=/usr/lib/os-release

say() {
    echo "==> $*" >&2
}

die() {
    say "$@"
    exit 1
}

# Prints apt-get, dnf or pacman, by what the system is or says that it is like; otherwise nothing.
package_manager() {
    local ids id
    [[ -r $os_release ]] || return 0
    # shellcheck disable=SC1090 # it is the system's
    read -ra ids <<<"$(unset ID ID_LIKE && source "$os_release" && echo "${ID:-} ${ID_LIKE:-}")"
    for id in "${ids[@]}"; do
        case $id in
        debian | ubuntu) echo apt-get ;;
        fedora) echo dnf ;;
        arch) echo pacman ;;
        *) continue ;;
        esac
        return
    done
}

# package_names MANAGER PACKAGE: prints what that manager calls a Debian package, as NAME|NAME... if
# it depends on the release. Prints nothing if the name is not known.
package_names() {
    local package apt dnf pacman
    while read -r package apt dnf pacman; do
        [[ $package == "$2" ]] || continue
        case $1 in
        apt-get) echo "${apt/#=/$package}" ;;
        dnf) echo "${dnf/#=/$package}" ;;
        pacman) echo "${pacman/#=/$package}" ;;
        esac
        return
    done <"$root/scripts/package-names"
    [[ $1 != apt-get ]] || echo "$2"
}

# is_offered MANAGER NAME: true if the manager's lists have that package.
is_offered() {
    case $1 in
    apt-get) [[ $(apt-cache show "$2") == *Version:* ]] ;;
    dnf) dnf --quiet info "$2" ;;
    pacman) pacman --sync --info "$2" ;;
    esac >/dev/null 2>&1
}

# choose_names MANAGER PACKAGE...: prints a line for each package to install. Of several names it
# takes the first that is offered, or else the last.
choose_names() {
    local manager=$1 package names name chosen=' '
    for package in "${@:2}"; do
        IFS='|' read -ra names <<<"$(package_names "$manager" "$package")"
        for name in "${names[@]}"; do
            [[ $name == "${names[-1]}" ]] || is_offered "$manager" "$name" || continue
            if [[ $name == aur/* ]]; then
                say "pacman does not offer ${name#aur/}. Install it from the AUR."
            elif [[ $chosen != *" $name "* ]]; then
                echo "$name"
            fi
            chosen+="$name "
            break
        done
    done
}

passes_probe() {
    case $1 in
    pc:*@*)
        local module=${1#pc:}
        [[ $(pkg-config --modversion "${module%@*}"). == "${module#*@}".* ]]
        ;;
    pc:*) pkg-config --exists "${1#pc:}" ;;
    py:*) "$python" -c "import ${1#py:}" ;;
    file:*) [[ -e ${1#file:} ]] ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

is_installed_by_apt() {
    [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# is_present MANAGER ENTRY
is_present() {
    local check=passes_probe choices=${2#*=} words word
    if [[ $1 == apt-get ]]; then
        check=is_installed_by_apt
        choices=$(package_names apt-get "${2%%=*}")
    fi
    IFS='|' read -ra words <<<"$choices"
    for word in "${words[@]}"; do
        "$check" "$word" && return
    done
    return 1
}

# missing_packages MANAGER ENTRY...: prints a line for each, with Debian's name.
missing_packages() {
    local entry
    for entry in "${@:2}"; do
        is_present "$1" "$entry" || echo "${entry%%=*}"
    done
}

is_root() {
    [[ $(id -u) == 0 ]]
}

as_root() {
    if is_root; then "$@"; else sudo "$@"; fi
}

# advise_install MANAGER PACKAGE...: says which command installs them.
advise_install() {
    local names install
    mapfile -t names < <(choose_names "$@")
    ((${#names[@]})) || return 0
    case $1 in
    apt-get) install="apt-get update && apt-get install --no-install-recommends" ;;
    dnf) install="dnf install" ;;
    pacman) install="pacman -S --needed" ;;
    esac
    say "As root, run: $install ${names[*]}"
}

# install_packages MANAGER PACKAGE...: fails if the manager does.
install_packages() {
    local names
    # pacman's lists stay as they are, since Arch supports new lists only with a whole upgrade.
    if [[ $1 == apt-get ]] && ! as_root apt-get -qq update; then
        say "apt-get could not update all its lists, so it will try those that it has."
    fi
    mapfile -t names < <(choose_names "$@")
    ((${#names[@]})) || return 0
    say "Installing with $1: ${names[*]}"
    case $1 in
    apt-get)
        as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 install \
            --no-install-recommends "${names[@]}"
        ;;
    dnf) as_root dnf --quiet --assumeyes install "${names[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${names[@]}" ;;
    esac >/dev/null
}

# need ENTRY...: installs those that are missing. If it cannot, it says what to do and exits.
need() {
    local manager missing package unnamed=()
    manager=$(package_manager)
    mapfile -t missing < <(missing_packages "$manager" "$@")
    ((${#missing[@]})) || return 0

    for package in "${missing[@]}"; do
        [[ $(package_names "$manager" "$package") ]] || unnamed+=("$package")
    done
    if ((${#unnamed[@]})); then
        die "First install your system's equivalents of these Debian packages: ${unnamed[*]}"
    fi
    if ! is_root && ! command -v sudo >/dev/null; then
        say "Packages are missing, and there is no sudo."
        advise_install "$manager" "${missing[@]}"
        exit 1
    fi
    if ! install_packages "$manager" "${missing[@]}"; then
        say "The packages could not be installed."
        [[ $manager != pacman ]] || say "If pacman's lists are out of date, run pacman -Syu first."
        advise_install "$manager" "${missing[@]}"
        exit 1
    fi

    # A package can hold the wrong version, as a plain "lua" does once that is 5.5.
    hash -r
    mapfile -t missing < <(missing_packages "$manager" "$@")
    if ((${#missing[@]})); then
        die "Your system still lacks the equivalents of these Debian packages: ${missing[*]}"
    fi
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
