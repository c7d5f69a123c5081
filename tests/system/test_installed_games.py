"""Finding installed games, and `interactctl games`."""
import shutil
import unittest

from harness import DaemonTest


def entry(name, command, more=""):
    return f"[Desktop Entry]\nType=Application\nName={name}\nExec={command}\nCategories=Game;\n{more}"


class InstalledTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.home = self.daemon.socket.parent
        self.daemon.env["XDG_DATA_DIRS"] = str(self.home / "system")

    def add_entry(self, name, text, folder=".local/share"):
        self.write(f"{folder}/applications/{name}.desktop", text, self.home)

    def add_steam_game(self, library, number, name, folder=None):
        (library / "steamapps/common" / (folder or name)).mkdir(parents=True)
        self.write(f"steamapps/appmanifest_{number}.acf",
                   f'"AppState"\n{{\n\t"appid"\t"{number}"\n\t"name"\t"{name}"\n'
                   f'\t"installdir"\t"{folder or name}"\n}}\n', library)

    def installed(self):
        return {game["name"]: game for game in self.ctl_json("games", "installed")[0]}

    def matches(self):
        return {name: game["match"] for name, game in self.installed().items()}


class Steam(InstalledTest):
    def test_each_game_of_each_library_is_found_once_and_no_tool(self):
        native, disk = self.home / ".local/share/Steam", self.scratch()
        self.add_steam_game(native, 367520, "Hollow Knight")
        self.add_steam_game(native, 2805730, "Proton 9.0", "Proton 9.0 (Beta)")
        self.add_steam_game(native, 1628350, "Steam Linux Runtime 3.0", "SteamLinuxRuntime_sniper")
        self.add_steam_game(disk, 1, "Proton Bus Simulator")
        self.add_steam_game(self.home / "snap/steam/common/.local/share/Steam", 620, "Portal 2")
        self.add_steam_game(self.home / ".var/app/com.valvesoftware.Steam/.local/share/Steam",
                            504230, "Celeste")
        self.write("steamapps/appmanifest_2.acf", '"AppState" { "appid', native)
        self.write("steamapps/libraryfolders.vdf",
                   f'"libraryfolders" {{ "0" {{ "path" "{native}" }} "1" {{ "path" "{disk}" }} '
                   '"2" { "path" "/unplugged" } }', native)
        icon = self.write(f"appcache/librarycache/367520/{'a1' * 20}.jpg", "", native)
        (self.home / ".steam").mkdir()
        (self.home / ".steam/steam").symlink_to(native)
        self.add_entry("Hollow Knight", entry("Shortcut", "steam steam://rungameid/367520"))
        self.add_entry("steam", entry("Steam", "/usr/games/steam %U"))

        names = ["Celeste", "Hollow Knight", "Portal 2", "Proton Bus Simulator"]
        self.assertEqual(list(self.matches().items()),
                         [(name, {"folder": f"steamapps/common/{name}"}) for name in names])
        self.assertEqual(self.installed()["Hollow Knight"]["icon"], str(icon))


class Entries(InstalledTest):
    def test_a_command_gives_a_program_only_if_that_is_the_games_own(self):
        program = shutil.copy("/bin/true", self.home / "my game")
        for name, command, more in [
            ("plain", f'env A=b gamemoderun "{program}" --fullscreen %f', ""),
            ("jar", "java -Xmx1g -jar game.jar", "Path=/opt/jar\n"),
            ("wine", "env WINEPREFIX=/w wine /w/drive_c/Game.exe", ""),
            ("web", "firefox /usr/share/game/index.html", ""),
            ("flatpak", "/usr/bin/flatpak run --branch=stable org.example.Game @@u %U @@", ""),
            ("snap", "/snap/bin/kart", "X-SnapInstanceName=kart\n"),
            ("lutris", "env LUTRIS_SKIP_INIT=1 lutris lutris:rungameid/2", ""),
            ("heroic", "xdg-open heroic://launch/gog/1", ""),
            ("launcher", "flatpak run net.lutris.Lutris", ""),
            ("gone", "gone", "TryExec=/no/such/game\n"),
            ("unquoted", '"game', ""),
        ]:
            self.add_entry(name, entry(name, command, more))
        self.assertEqual(self.matches(), {
            "plain": {"program": str(program), "entry": "plain"},
            "jar": {"program": "/opt/jar/game.jar", "entry": "jar"},
            "wine": {"program": "Game.exe", "entry": "wine"},
            "web": {"entry": "web"},
            "flatpak": {"flatpak": "org.example.Game"},
            "snap": {"folder": "/snap/kart"},
            "lutris": {},
            "heroic": {}})
        self.assertIn("games add --window", self.ctl("games", "add", "lutris", status=1).stderr)

    def test_names_are_in_the_users_language_and_the_user_can_hide_an_entry(self):
        self.daemon.env["LANGUAGE"] = "de"
        self.add_entry("mines", entry("Mines", "true", "Name[de]=Minenräumer\n"), "system")
        self.add_entry("cards", entry("Cards", "true"), "system")
        self.add_entry("cards", entry("Cards", "true", "Hidden=true\n"))
        self.assertEqual([(name, game["app"]) for name, game in self.installed().items()],
                         [("Minenräumer", "minenraumer")])


class Commands(InstalledTest):
    def test_a_game_is_added_by_a_part_of_its_name_turned_off_and_removed(self):
        for number, name in enumerate(["Portal", "Portal 2", "Hollow Knight"]):
            self.add_steam_game(self.home / ".local/share/Steam", number, name)
        self.assertIn("portal-2 (Portal 2", self.ctl("games", "add", "port", status=1).stderr)
        self.assertIn("no installed game", self.ctl("games", "add", "doom", status=1).stderr)
        said = self.ctl("games", "add", "hollow", "--start", "keys").stdout
        self.assertIn("Added Hollow Knight as hollow-knight", said)
        self.assertIn("does not start at login", said)
        self.assertEqual(self.installed()["Hollow Knight"]["game"], "hollow-knight")
        self.ctl("games", "set", "hollow-knight", "on", "No")
        self.assertRegex(self.ctl("games").stdout, "hollow-knight +Hollow Knight +keys +off")
        self.ctl("games", "remove", "hollow-knight")
        self.assertIn("No game is listed", self.ctl("games").stdout)

    def test_the_table_of_bindings_has_only_what_is_bound_or_the_users_own(self):
        self.connect().call("game.add", app="plane", name="Plane", start="keys", program="plane")
        self.ctl("unbind", "--app", "plane", "gamepad", "keyboard/r")
        bound, unbound, options = self.ctl("bindings", "--app", "plane").stdout.split("\n\n")
        self.assertRegex(bound, r"\nkeyboard/space +gamepad +a\n")
        self.assertEqual([row.split()[0] for row in bound.splitlines() if "(none)" in row], ["keyboard/r"])
        self.assertRegex(unbound, r"^Unused on the virtual pad: a, b, x, y, .*guide$")
        self.assertRegex(options, r"^KEY +SECTION +VALUE\n(.*\n)*keyboard/w.threshold +gamepad +0.4\n")

    def test_the_table_of_bindings_leaves_out_a_games_declarations(self):
        self.open(app="hop", clock="real", bindings="[actions]\njump = button, Jump\n[actions menu]\n"
                  "back = button\n[keyboard]\njump = space\n")
        self.assertEqual([row.split() for row in self.ctl("bindings", "--app", "hop").stdout.splitlines()[2:]],
                         [["jump", "keyboard", "space"], [], ["Not", "bound:", "back"]])

    def test_wrong_usage(self):
        for words in (["add"], ["add", "a", "--window"], ["add", "a", "--start", "wheel"],
                      ["set", "a"], ["set", "a", "on", "maybe"], ["set", "a", "app", "b"],
                      ["remove", "a", "--window"], ["frobnicate"]):
            with self.subTest(words):
                self.ctl("games", *words, status=2)

    def test_check_and_doctor_name_a_mistake(self):
        path = self.write("games.ini", "[game a]\nprogam = a\n", self.daemon.settings)
        cause = 'games.ini:2: "progam" is not a key of a game; did you mean "program"?'
        self.assertIn(cause, self.ctl("check", path, status=1).stderr)
        self.assertIn(cause, self.ctl("doctor", status=1).stdout)


if __name__ == "__main__":
    unittest.main()
