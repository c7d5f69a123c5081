interact-user-file(5)

# NAME

interact-user-file - bindings and settings of the Interact input service

# DESCRIPTION

Your bindings and settings are INI files in _$XDG_CONFIG_HOME/interact_, which is
usually _~/.config/interact_. All are optional. Saving one applies it to running
games, and *interactctl check* finds its mistakes.

The first three files below have the format that this page describes. Each
overrides those before it, and all three override a game's defaults.

_user.ini_
	For every player, in every game.

_profiles/NAME/user.ini_
	For the players who use that profile, in every game.

_profiles/NAME/apps/APP.ini_
	For the players who use that profile, in the game whose id is APP.

_profiles/NAME/user.lua_, _profiles/NAME/apps/APP.lua_
	That profile's own Lua, for every game and for one game. See _player-lua.md_
	in the manual.

_games.ini_
	The games that you have added. See _games-file.md_ in the manual.

_interactd.ini_
	The order of the backends, each player's profile, and the settings of devices.

_devices.ini_
	Descriptions of wheels, pedals and light guns. See _wheels.md_ in the manual.

# SECTIONS

*[keyboard]*, *[mouse]*, *[gamepad]*, and the other device classes
	Each line is _action_ = _inputs_. Commas separate alternatives. In the chord
	*a + b*, you hold a and then press b. In *a & b*, you press both together. A
	sign before an axis takes one half of it.

	After an input, *tap*, *hold*, *double* or *release* chooses a kind of press,
	and a number after that word sets its time in seconds. With *toggle* at the
	end, one press switches the action on and the next one off.

	_action_._part_ binds one part of an action: up, down, left, right, x, y,
	positive or negative. _action_._option_ sets an option for that class.

	In place of an action, you can bind the commands *macro/*_name_,
	*profile/*_name_, *gyro/on* and *gyro/off*.

*[modes]*
	Each line is _name_ = _inputs_, and each input starts with its class. The
	mode is on while one of the inputs is held.

*[gamepad in* _name_*]*, and the same for other classes and for *remap*
	These lines apply only while that mode is on. They take over the inputs that
	they name.

*[macros]*
	Each line is _name_ = _steps_, with commas between the steps. A step is *wait*
	or actions joined by +, followed by its length in seconds.

*[settings]*
	Options for every class, and the settings of the service and of the game's
	script. *interactctl settings* lists them all, with what each takes.

*[remap]*
	Each line is _target_ = _source_. The source then acts as the target, in
	every game.

*[haptics]*
	Each line is _name_ = _pulses_, and adds or changes a pattern of vibration.
	An empty pattern is off. Commas separate the pulses. A pulse is a list of
	names, each followed by its value. The names are amplitude, frequency, delay,
	duration, attack, fade and target.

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

*interactctl*(1). The manual is in _share/doc/interact_ under the prefix. There,
_docs/players/user-file.md_ has every option and setting, and
_docs/game-makers/paths.md_ has every input.
