# shellcheck shell=bash
# An apt with lists of its own, which believes that nothing is installed and cannot touch the system.

# start_private_apt STATE TYPE SUITE ARCHITECTURE: TYPE is deb or deb-src. STATE is made anew.
start_private_apt() {
    local mirror
    mirror=$("$(dirname "${BASH_SOURCE[0]}")/debian-mirror")
    apt_state=$1
    rm -rf "$apt_state"
    mkdir -p "$apt_state"/{lists/partial,cache/archives/partial,empty}
    touch "$apt_state/status"
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $3 main" \
        >"$apt_state/sources.list"
    # The system's proxy settings still hold. Its hooks are cleared, as they clean its package cache.
    cat >"$apt_state/apt.conf" <<END
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Architectures;
APT::Architecture "$4";
APT::Architectures { "$4"; };
APT::Sandbox::User "$(id -un)";
Dir::Cache "$apt_state/cache";
Dir::Etc::SourceList "$apt_state/sources.list";
Dir::Etc::SourceParts "$apt_state/empty";
Dir::State::Lists "$apt_state/lists";
Dir::State::extended_states "$apt_state/extended_states";
Dir::State::status "$apt_state/status";
END
    private_apt update --error-on=any
}

private_apt() {
    apt-get -qq --config-file "$apt_state/apt.conf" "$@"
}
