"""What the scripts install on each distribution, against stand-ins for its package manager."""
import shutil
import subprocess
import unittest

from harness import SOURCE, Test

DEBIAN = "ID=debian\nVERSION_CODENAME=trixie"
FEDORA = "ID=fedora"
ARCH = "ID=arch"

# Their state is in the current folder: the file "offered" lists names, and "installed" is a folder
# on the PATH and on pkg-config's. Installing NAME copies the files of "packages/NAME" there.
MANAGER = """
case "$*" in
*update) ;;
*info*) grep -qxF -- "${*: -1}" offered; exit ;;
*)
    [[ ! -e broken ]] || exit 1
    for word; do
        [[ ! -d packages/$word ]] || cp "packages/$word"/* installed
    done
esac
echo "${0##*/} $*" >>calls
"""
APT = {"apt-get": MANAGER,
       "apt-cache": 'grep -qxF -- "$2" offered && echo "Version: 1"',
       "dpkg-query": '[[ -e installed/$3.deb ]] && echo installed'}
APT_INSTALL = "apt-get -qq -o DPkg::Lock::Timeout=600 install --no-install-recommends"
DNF_INSTALL = "dnf --quiet --assumeyes install"
PACMAN_INSTALL = "pacman -S --needed --noconfirm"


def module(version):
    return f"Name: module\nDescription: A stand-in\nVersion: {version}\n"


class Packages(Test):
    def setUp(self):
        self.home = self.scratch()
        for name, text in {**APT, "dnf": MANAGER, "pacman": MANAGER, "id": "echo 0"}.items():
            self.add_program(name, text)
        for name in "bash", "cp", "dirname", "env", "grep", "pkg-config":
            (self.home / "bin" / name).symlink_to(shutil.which(name))
        self.write("offered", "", self.home)
        (self.home / "installed").mkdir()

    def add_program(self, name, text):
        self.write(f"bin/{name}", f"#!{shutil.which('bash')}\n{text}\n", self.home).chmod(0o755)

    def offer(self, name, pc=None, version="1.0"):
        with open(self.home / "offered", "a") as offered:
            print(name, file=offered)
        self.write(f"packages/{name}/{name}.deb", "", self.home)
        if pc:
            self.write(f"packages/{name}/{pc}.pc", module(version), self.home)

    def bash(self, system, script, *words):
        self.write("os-release", system, self.home)
        return subprocess.run(
            [self.home / "bin/bash", "-euo", "pipefail", "-c",
             f'source "$0"; os_release=./os-release; {script}', SOURCE / "scripts/setup.sh", *words],
            cwd=self.home, text=True, capture_output=True, stdin=subprocess.DEVNULL,
            env={"PATH": f"{self.home}/bin:{self.home}/installed", "PKG_CONFIG_LIBDIR": "installed"})

    def entries(self):
        """What scripts/test needs, by Debian's name."""
        lines = self.bash("", 'printf "%s\\n" "${build_needs[@]}" "${test_needs[@]}"').stdout.split()
        return {line.split("=")[0]: line for line in lines}

    def need(self, system, *packages, status=0):
        """Returns the commands that changed the system. What it said is in `said`."""
        entries = self.entries()
        calls = self.write("calls", "", self.home)
        done = self.bash(system, 'need "$@"', *(entries.get(name, name) for name in packages))
        self.assertEqual(done.returncode, status, done.stderr)
        self.said = done.stderr
        return calls.read_text().splitlines()

    def test_the_manager_follows_the_id_and_then_what_it_is_like(self):
        for system, manager in [
                (DEBIAN, "apt-get"), ("ID=ubuntu\nID_LIKE=debian", "apt-get"),
                ('ID=linuxmint\nID_LIKE="ubuntu debian"', "apt-get"), ("ID=elementary\nID_LIKE=ubuntu", "apt-get"),
                (FEDORA, "dnf"), ('ID=nobara\nID_LIKE="rhel centos fedora"', "dnf"),
                (ARCH, "pacman"), ("ID='manjaro'\nID_LIKE='arch'", "pacman"),
                ('ID="opensuse-tumbleweed"\nID_LIKE="opensuse suse"', ""), ("ID=archcraftish", ""), ("", "")]:
            with self.subTest(system):
                done = self.bash(system, "package_manager")
                self.assertEqual((done.returncode, done.stdout.strip()), (0, manager))

    def test_each_manager_installs_only_what_is_missing_and_only_once(self):
        for system, name, commands in [
                (DEBIAN, "libuv1-dev", ["apt-get -qq update", f"{APT_INSTALL} libuv1-dev"]),
                (FEDORA, "libuv-devel", [f"{DNF_INSTALL} libuv-devel"]),
                (ARCH, "libuv", [f"{PACMAN_INSTALL} libuv"])]:
            with self.subTest(system):
                shutil.rmtree(self.home / "installed")
                self.write("installed/cglm.pc", module("0.8"), self.home)
                self.write("installed/libcglm-dev.deb", "", self.home)
                self.offer(name, "libuv")
                self.assertEqual(self.need(system, "libcglm-dev", "libuv1-dev"), commands)
                self.assertEqual(self.need(system, "libcglm-dev", "libuv1-dev"), [])

    def test_a_package_that_stands_for_two_is_named_once(self):
        self.offer("libxcb-devel", "xcb")
        self.offer("libxcb-devel", "xcb-xinput")
        self.assertEqual(self.need(FEDORA, "libxcb1-dev", "libxcb-xinput-dev"),
                         [f"{DNF_INSTALL} libxcb-devel"])

    def test_the_newest_name_that_the_release_offers_is_taken(self):
        for name in "libmsgpack-dev", "libmsgpack-c-dev":
            self.offer(name)
            self.assertEqual(self.need(DEBIAN, "libmsgpack-dev")[-1], f"{APT_INSTALL} {name}")
            (self.home / f"installed/{name}.deb").unlink()

    def test_lua_5_5_does_not_pass_for_5_4(self):
        self.write("installed/lua.pc", module("5.4.8"), self.home)
        self.assertEqual(self.need(ARCH, "liblua5.4-dev"), [])
        self.write("installed/lua.pc", module("5.5.0"), self.home)
        self.offer("lua54", "lua54", "5.4.8")
        self.assertEqual(self.need(ARCH, "liblua5.4-dev"), [f"{PACMAN_INSTALL} lua54"])

    def test_a_package_that_holds_the_wrong_lua_is_noticed(self):
        self.offer("lua-devel", "lua", "5.5.0")
        self.assertEqual(self.need(FEDORA, "liblua5.4-dev", status=1), [f"{DNF_INSTALL} lua-devel"])
        self.assertIn("still lacks the equivalents of these Debian packages: liblua5.4-dev\n", self.said)

    def test_a_package_of_the_aur_is_named_and_holds_up_no_other(self):
        self.offer("libuv", "libuv")
        self.assertEqual(self.need(ARCH, "libcglm-dev", "libuv1-dev", status=1), [f"{PACMAN_INSTALL} libuv"])
        self.assertIn("pacman does not offer cglm. Install it from the AUR.", self.said)
        self.offer("cglm", "cglm")
        self.assertEqual(self.need(ARCH, "libcglm-dev"), [f"{PACMAN_INSTALL} cglm"])

    def test_a_user_goes_through_sudo(self):
        self.add_program("id", "echo 1000")
        self.add_program("sudo", 'printf "sudo " >>calls; exec "$@"')
        self.offer("libuv", "libuv")
        self.assertEqual(self.need(ARCH, "libuv1-dev"), [f"sudo {PACMAN_INSTALL} libuv"])

    def test_without_sudo_the_one_command_is_printed(self):
        self.add_program("id", "echo 1000")
        for system, command in [
                (DEBIAN, "apt-get update && apt-get install --no-install-recommends g++ libuv1-dev"),
                (FEDORA, "dnf install gcc-c++ libuv-devel"), (ARCH, "pacman -S --needed gcc libuv")]:
            self.assertEqual(self.need(system, "g++", "libuv1-dev", status=1), [])
            self.assertIn(f"As root, run: {command}\n", self.said)

    def test_the_command_is_printed_when_installing_fails(self):
        self.write("broken", "", self.home)
        self.need(FEDORA, "libuv1-dev", status=1)
        self.assertIn("As root, run: dnf install libuv-devel\n", self.said)

    def test_without_a_known_name_debians_is_given(self):
        for system, entry in ("ID=gentoo", "libuv1-dev"), (FEDORA, "rare-tool=rare"):
            self.assertEqual(self.need(system, entry, status=1), [])
            self.assertIn(f"equivalents of these Debian packages: {entry.split('=')[0]}\n", self.said)

    def test_all_that_the_readmes_commands_need_has_a_name_everywhere(self):
        packages = self.entries()
        self.assertIn("cmake", packages)
        for manager in "dnf", "pacman":
            self.assertEqual([name for name in packages
                              if not self.bash("", 'package_names "$@"', manager, name).stdout.strip()], [])


class Stacks(Test):
    def setUp(self):
        self.project = self.scratch()
        shutil.copytree(SOURCE / "scripts", self.project / "scripts")
        for name, status in ("bad", 3), ("good", 0):
            self.write(f"tests/stacks/{name}", f"#!/bin/sh\necho ran {name}\nexit {status}\n",
                       self.project).chmod(0o755)
        self.write("tests/stacks/helper.py", "", self.project)

    def run_stacks(self, *names):
        return subprocess.run([self.project / "scripts/test", "--stacks", *names], text=True,
                              capture_output=True)

    def test_all_run_even_after_a_failure_and_are_summed_up(self):
        done = self.run_stacks()
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"\Aran bad\nran good\nbad: FAILED after \d+ s\n"
                                      r"good: passed after \d+ s\n1 passed, 1 failed\n\Z")

    def test_only_the_named_ones_run(self):
        done = self.run_stacks("good")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"\Aran good\ngood: passed after \d+ s\n1 passed, 0 failed\n\Z")

    def test_an_unknown_name_runs_nothing_and_lists_the_known(self):
        done = self.run_stacks("good", "helper.py")
        self.assertEqual((done.returncode, done.stdout, done.stderr),
                         (2, "", 'There is no stack "helper.py". The stacks are: bad good\n'))


if __name__ == "__main__":
    unittest.main()
