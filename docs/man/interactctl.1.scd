interactctl(1)

# NAME

interactctl - set up and inspect the Interact input service

# SYNOPSIS

*interactctl* _command_ [_option_]... [_operand_]...

# DESCRIPTION

Every command takes *--json*, *--socket* _path_ and *--help*, which lists its
other options. Without a running service, most start a private daemon.

# THE SERVICE

*service* enable|disable
	Start the service now and at each login, or stop doing that. Where GNOME
	is installed, also install and enable the Shell extension that tells who has
	the focus, or remove it. GNOME loads it at the next login. In a Plasma
	session, *enable* checks that KWin tells the focus.

*doctor*
	Say what is missing, unreadable or wrong, and how to fix it. It changes
	nothing, and exits 1 if it finds a problem.

*status*
	Show the service and the games that are connected.

*devices*
	List the devices that games hear, and how full their batteries are.

# GAMES THAT KNOW NOTHING OF INTERACT

*games* [list | installed]
	List the games that the service plays while their windows have the focus,
	or the installed ones that can be added.

*games add* _name_ | desktop | *--window* | *--program* _path_
	Add an installed game, all other windows, the game whose window you click
	next, or a program. *--start* is _pad_, _keys_, _keyboard_ or _gyro_.

*games set* _id_ _key_ [_value_]
	Change one key of a game in _games.ini_, such as *on* or *start*.

*games remove* _id_
	Take a game out of the list. Your bindings for it stay.

*allow* [uinput | keyboards | pads | cursors | pedals]
	Say what a udev rule costs, and install it through polkit. Alone, list the
	rules.

# PLAYERS AND BINDINGS

A binding is for player 1 unless *--player* or *--profile* names another, and
for every game unless *--app* names one.

*apps*
	List the games that can be remapped.

*players*
	Show each player's profile and devices.

*assign* _device_ _player_
	Pin a device to a player, to several, to _none_, or back to _auto_.
	*--name* is what the user's files then call it.

*profile* list | create _name_ | copy _from_ _to_ | use _name_ | remove _name_
	Look after profiles.

*bindings*
	Show a player's bindings.

*bind* _class_ _action_ [_inputs_]
	Bind an action; without inputs, to what you press next. The class may be any
	section of *interact-user-file*(5), such as *modes* or *macros*. With *--mode*
	_name_, the line holds only in that mode. With *--slot* _n_, only that one of
	the action's inputs is replaced.

*unbind* _class_ _action_
	Leave an action with no input of that class.

*reset* [_class_ [_action_]]
	Go back to the game's own bindings, and print the lines that are removed.
	Options such as dead zones stay. With *--options*, they go instead.

*settings*
	List the settings and the options, with what each takes. To change one,
	run *bind settings* _name_ _value_.

*undo*
	Take back the last change that a command, the settings app or a game has
	made to your files. Repeat it to go further back.

*import* _file_ *--app* _app_
	Take a game's controls from a Steam Input layout, an AntiMicroX profile or an
	exported file. It shows their keys, macros and Lua, and all that has no
	equivalent, and then asks. Without a terminal it needs *--yes*. *--dry-run* and
	*--json* only show.

*export* *--app* _app_ [_file_]
	Write a game's bindings, settings and Lua into one file that *import* reads.

*calibrate* _device_ [_axis_]...
	Measure the travel of pedals, throttles and sticks.

*map* [_device_]
	Ask for each control of a pad that is unknown or wrongly known, and save its
	mapping in _gamecontrollerdb.txt_. Running games get it at once. Without a
	_device_, it takes the only unknown pad, or else the one on which you press a
	button. Enter skips a control, *b* goes back, and *d* skips the rest. With
	*--forget*, it removes your mapping for a _device_ or a GUID instead.

*describe* _device_
	Ask for each control of a wheel, pedals or a shifter, and print a section
	for _devices.ini_.

*grasp* list | check _grasp_ | show _grasp_
	List the animations of a closing hand, find the mistakes in one, or print its bones'
	rotations *--at* an amount or a *--step*, in the *--space* after, before or component.
	A _grasp_ is a name, _skeleton_/_name_, or a file that ends in .ini.

*grasp* new _grasp_
	Make one from "power", or *--from* another, a recording or a glTF file's *--animation* of a
	*--hand*, with a number of *--steps* and for a *--skeleton*. Only *--force* replaces a file.

*grasp* set _grasp_ _step_ _bone_ _pitch_ _yaw_ _roll_
	Turn one bone of one step, in degrees, in its parent's frame or another *--space*.

*grasp* capture _grasp_ _step_
	Take a step from a tracked *--hand*, on Enter or after *--seconds*; or *--from* a recording,
	*--at* a time.

*haptic* [_pattern_]
	Play a pulse or a pattern on a player's motors. *--list* shows the patterns.
	*--target* chooses the motors. *--amplitude*, *--duration*, *--frequency*,
	*--attack* and *--fade* shape a pulse.

*emulate* [*--players* _n_] [*--app* _app_] [*--keyboard*] [-- _command_]
	Play a game through virtual pads, a keyboard and a mouse, and hide the real
	pads from it. It runs until the command and all that it has started have
	ended, and exits as the command does; without one, until it is interrupted.
	Each player gets a pad as they begin to play, or with *--players* at once. It
	needs access to /dev/uinput. Real keys play only in the command's windows, or
	with *--keyboard* in every window.

*light* [_colour_ [_light_]...]
	List a player's lights, or show a colour such as red or ff8000 on them for
	three seconds.

*check* _file_
	Find the mistakes in a file of the settings folder, or in a script. It
	exits 1 for a mistake, and not for a warning.

# FOR DEVELOPERS

These open a session of their own, which *--script*, *--stock*, *--bindings*,
*--players* and *--assign* describe. *--profiles* applies the user's files.

*tree* [_path_], *get* _path_
	Show paths and their values.

*watch* [_prefix_]...
	Show inputs and actions as they change.

*call* _method_ [_json_]
	Call any method of the protocol.

*record* [_file_]
	Write what the devices do to a file that only you can read. Of the keys,
	it takes those that the focused game has bound. With *--all-keys*, it takes all
	that are typed into a game or into its own terminal.

*replay* _file_
	Run a recording through a script, or with *--live* into running games.
	*--watch* also prints the paths below a prefix.

*scene* _file_ [_first-id_]
	Check a glTF or FBX model, and print it as a recording, or with *--list* as
	a table.

# EXAMPLES

```
interactctl bind --player 2 gamepad jump
interactctl bind settings sprint.toggle yes
```

# EXIT STATUS

0 on success, 1 on failure, 2 on wrong usage.

# SEE ALSO

*interactd*(1), *interact-settings*(1), *interact-user-file*(5)
