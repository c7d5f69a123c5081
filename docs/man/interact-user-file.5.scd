interact-user-file(5)

# NAME

interact-user-file - bindings and settings of the Interact input service

# DESCRIPTION

These INI files lie in _$XDG_CONFIG_HOME/interact_, usually
_~/.config/interact_. All are optional. Saving one applies it to running games,
and *interactctl check* finds its mistakes. Of the first three, each goes over
the one before, and all go over a game's defaults.

_user.ini_
	For every player, in every game.

_profiles/NAME/user.ini_
	For whoever wears that profile.

_profiles/NAME/apps/APP.ini_
	For that profile, in that game.

_profiles/NAME/user.lua_, _profiles/NAME/apps/APP.lua_
	That profile's own Lua, for every game and for one, which _player-lua.md_ in
	the manual explains.

_interactd.ini_
	The order of the backends, each player's profile, and devices.

_devices.ini_
	Descriptions of wheels, pedals and light guns, which _wheels.md_ in the
	manual explains.

# SECTIONS

*[keyboard]*, *[mouse]*, *[gamepad]*, and the other device classes
	_action_ = _inputs_. Commas separate alternatives, + makes a chord, and a
	sign takes half of an axis. _action_._part_ binds up, down, left, right, x,
	y, positive or negative. _action_._option_ sets an option for that class.

	An input may be followed by *tap*, *hold*, *double* or *release*, by that one's
	time in seconds, and by *toggle*. Inputs that & joins are pressed together, in
	any order. In place of an action there may be *macro/*_name_, *profile/*_name_,
	*gyro/on* or *gyro/off*.

*[modes]*
	_name_ = _inputs_, each with its class: the mode is on while one is held.

*[gamepad in* _name_*]*, and the same for other classes and for *remap*
	Lines that go over the others while that mode is on, for the inputs that
	they name.

*[macros]*
	_name_ = _steps_. Commas separate steps. Each is *wait*, or actions joined by
	+, and then its seconds.

*[settings]*
	Options for every class, and the settings of the service and of the game's
	script. *interactctl settings* lists them all, with what each takes.

*[remap]*
	_target_ = _source_: one input acts as another, in every game.

*[haptics]*
	_name_ = _pulses_: adds a haptic pattern, or changes one; an empty one is
	off. Commas separate pulses. Each is a row of names and values, out of
	amplitude, frequency, delay, duration, attack, fade and target.

# EXAMPLE

```
[keyboard]
jump = space, enter
move.up = w

[gamepad]
move.dead_zone = 0.2
reload = x tap
use = x hold 0.5
macro/combo = paddle/2

[modes]
items = gamepad/paddle/1

[gamepad in items]
next_weapon = a

[macros]
combo = crouch 0.1, wait 0.05, jump + fire 0.1

[remap]
gamepad/trigger_right = gamepad/shoulder_left

[haptics]
hit = amplitude 0.5 duration 0.1, delay 0.05 frequency 80
```

# SEE ALSO

*interactctl*(1). _share/doc/interact/user-file.md_ under the prefix has every
key, and _paths.md_ beside it every input.
