interactctl(1)

# NAME

interactctl - set up and inspect the Interact input service

# SYNOPSIS

*interactctl* _command_ [_option_]... [_operand_]...

# DESCRIPTION

interactctl adds games to Interact, changes their controls, and shows what the
service is doing. If something does not work, start with *interactctl doctor*.

Every command takes *--json*, *--socket* _path_ and *--help*, which lists its
other options. If the service is not running, most commands start a private
daemon for as long as they need it.

# THE SERVICE

*service* enable|disable
	Start the service now and at each login, or undo that. *enable* replaces a
	running service of another version, so run it after an upgrade. If GNOME is
	installed, *enable* also installs the extension that tells which window has
	the focus, and *disable* removes it. GNOME loads the extension at the next
	login. In a Plasma session, *enable* checks that KWin answers.

*doctor*
	Say what is missing, unreadable or wrong, and how to fix it. It changes
	nothing, and exits 1 if it finds a problem.

*status*
	Show the service, the games that are connected, and which has the focus.

*devices*
	List the devices that games hear, and how full their batteries are.

# GAMES THAT KNOW NOTHING OF INTERACT

*games* [list | installed]
	List the games that you have added. The service plays those through virtual
	devices while their windows have the focus. With *installed*, list the games
	that you can add.

*games add* _name_ | desktop | *--window* | *--program* _path_
	Add an installed game by its _name_, the game whose window you click next,
	or a program. _desktop_ stands for all other windows.

	*--start* chooses the game's first bindings: _pad_ for a pad as it is,
	_keys_ for a pad as keyboard and mouse, _keyboard_ for a keyboard as a pad,
	or _gyro_ for a pad with gyro aim.

*games set* _id_ _key_ [_value_]
	Change one key of a game in _games.ini_, such as *on* or *start*.

*games remove* _id_
	Take a game out of the list. Your bindings for it stay.

*allow* [uinput | keyboards | pads | cursors | pedals]
	Install a udev rule that gives all of your programs more devices. It says
	what the rule risks, and asks for an administrator's password. The games that
	you add need _uinput_. Without a name, show which rules work now.

# PLAYERS AND BINDINGS

A binding is for player 1 unless *--player* or *--profile* names another, and
for every game unless *--app* names one.

*apps*
	List the games whose bindings you can change.

*players*
	Show each player's profile and devices.

*assign* _device_ _player_
	Pin a device to a player, or to several as in _1,2_. _none_ keeps it out of
	games, and _auto_ removes the pin. *--name* gives the device a name for use
	in your files.

*profile* list | create _name_ | copy _from_ _to_ | use _name_ | remove _name_
	Manage profiles. A profile is a set of bindings and settings, and *use* gives
	one to a player.

*bindings*
	Show a player's bindings, then the actions that have none, and then the other
	lines, such as options and modes.

*bind* _class_ _action_ [_inputs_]
	Bind an action to _inputs_, or without them to what you press next. _class_
	is a class of device, such as *gamepad*, or any other section of
	*interact-user-file*(5), such as *modes* or *macros*.

	With *--mode* _name_, the line applies only in that mode. With *--slot* _n_,
	only that one of the action's inputs is replaced.

*unbind* _class_ _action_
	Leave an action with no input of that class.

*reset* [_class_ [_action_]]
	Go back to the game's own bindings, and print the lines that are removed.
	Options such as dead zones stay. With *--options*, remove the options and
	keep the bindings.

*settings*
	List the settings and the options, with what each takes. To change one,
	run *bind settings* _name_ _value_.

*undo*
	Take back the last change that a command, the settings app or a game has
	made to your files. Repeat it to go further back.

*import* _file_ *--app* _app_
	Take a game's controls from a Steam Input layout, an AntiMicroX profile or an
	exported file. It shows the keys, macros and Lua, and all that it has to
	leave out, and asks before it saves. Without a terminal, it saves only with
	*--yes*. With *--dry-run* or *--json*, it saves nothing.

*export* *--app* _app_ [_file_]
	Write a game's bindings, settings and Lua into one file that *import* reads.

*calibrate* _device_ [_axis_]...
	Measure the travel of pedals, throttles and sticks.

*map* [_device_]
	Ask you to press each control of a pad that is unknown, or whose buttons are
	mixed up. The mapping is saved in _gamecontrollerdb.txt_, and running games
	get it at once. Enter skips a control, *b* goes back, and *d* skips the rest.

	Without a _device_, it takes the only unknown pad, or else the pad on which
	you press a button. With *--forget*, it removes your mapping for a _device_
	or a GUID.

*describe* _device_
	Ask for each control of a wheel, pedals or a shifter, and print a section
	for _devices.ini_.

*grasp* list | check _grasp_ | show _grasp_
	A grasp is an animation of a closing hand. _grasp_ is a name,
	_skeleton_/_name_, or a file that ends in .ini.

	*list* lists the grasps, and *check* finds the mistakes in one. *show* prints
	the rotations of its bones, *--at* an amount or at a *--step*. *--space* is
	after, before or component.

*grasp* new _grasp_
	Make a grasp as a copy of "power". *--from* starts from another grasp, a
	recording or a glTF file instead. *--animation* and *--hand* choose what to
	take from it. *--steps* and *--skeleton* describe the new grasp. An existing
	file is replaced only with *--force*.

*grasp* set _grasp_ _step_ _bone_ _pitch_ _yaw_ _roll_
	Turn one bone of one step. The angles are degrees in the frame of the bone's
	parent, unless you give another *--space*.

*grasp* capture _grasp_ _step_
	Copy the pose of a tracked *--hand* into a step, when you press Enter or
	after *--seconds*. With *--from* and *--at*, take the pose from that time of
	a recording.

*haptic* [_pattern_]
	Play a pulse or a pattern on a player's motors. *--list* shows the patterns.
	*--target* chooses the motors. *--amplitude*, *--duration*, *--frequency*,
	*--attack* and *--fade* shape a pulse.

*emulate* [*--players* _n_] [*--app* _app_] [*--keyboard*] [-- _command_]
	Start _command_ with the real pads hidden from it, and play it through
	virtual pads, a keyboard and a mouse. This needs *interactctl allow uinput*.

	It runs until the command and all that it has started have ended, and exits
	as the command does. Without a command, it runs until you interrupt it.

	Each player gets a virtual pad when they begin to play. *--players* makes
	that many pads at once. Your keyboard plays only in the command's windows,
	or with *--keyboard* in every window.

*light* [_colour_ [_light_]...]
	List a player's lights, or show a colour such as red or ff8000 on them for
	three seconds.

*check* _file_
	Find the mistakes in a file of the settings folder, or in a script. It
	exits 1 for a mistake, and not for a warning.

# FOR DEVELOPERS

These do not look into a running game. They open a session of their own, which
you describe with *--script*, *--stock*, *--bindings*, *--players* and
*--assign*. *--profiles* applies your own bindings and settings to it.

*tree* [_path_], *get* _path_
	Show paths and their values.

*watch* [_prefix_]...
	Show inputs and actions as they change.

*call* _method_ [_json_]
	Call any method of the protocol.

*record* [_file_]
	Write what the devices do to a file that only you can read. Of the keys, it
	records only those that the focused game has bound. With *--all-keys*, it
	records every key that you type into a game or into its own terminal.

*replay* _file_
	Run a recording through a script, or with *--live* into running games.
	*--watch* also prints the paths below a prefix.

*scene* _file_ [_first-id_]
	Check a glTF or FBX model, and print it as a recording, or with *--list* as
	a table.

# EXAMPLES

Add a game, and let a long press of Y give it the key I:

```
interactctl games add "Hollow Knight"
interactctl allow uinput
interactctl bind --app hollow-knight gamepad keyboard/i y hold
interactctl bind --app hollow-knight gamepad y y
```

The last line keeps Y's quick press. These two apply to every game:

```
interactctl bind --player 2 gamepad jump
interactctl bind settings sprint.toggle yes
```

# EXIT STATUS

0 on success, 1 on failure, 2 on wrong usage.

# SEE ALSO

*interactd*(1), *interact-settings*(1), *interact-user-file*(5)
