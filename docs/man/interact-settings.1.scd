interact-settings(1)

# NAME

interact-settings - set up games, players, bindings and controllers in a window

# SYNOPSIS

*interact-settings* [_option_]...

# DESCRIPTION

interact-settings adds any game, from the installed ones or by its window, and
makes a pad's buttons press keys there, or a keyboard work a pad. It installs
the udev rules for that through polkit, and adding a game makes the service
start at each login. It imports controls from Steam Input and AntiMicroX,
exports them, and asks for the controls of a pad that is not known.

It shows who has which device, and rebinds the actions of games,
with taps, holds, modes, macros and buttons that switch profile. It sets
remaps, toggles, turbo, dead zones, curves, calibration and the strength of
vibration. It sets up aiming with a gyro, which can be tried in the window,
changes each game's own settings, and shows what any device does.
Each change is saved at once, applies to running games, and can be undone.

It is a client of *interactd*(1). If that is not running, the window says so,
offers to run *interactctl service enable*, and comes alive when it starts.

# OPTIONS

*--page* _page_
	Start on _games_, which is the default, or on _players_, _bindings_,
	_accessibility_, _tuning_, _gyro_, _settings_ or _live_.

*--app* _app_
	Start with this game chosen.

*--player* _number_
	Start with this player chosen, from 1 to 16.

*--version*, *--help*
	Print the version, or the options.

# KEYS AND BUTTONS

A pad's buttons are named by their place on an Xbox pad. A pad works the window
only while that has focus.

*Arrows*, *Tab*; D-pad, left stick
	Go to another control. Left and right move a slider.

*Enter*, *Space*; A
	Select.

*Escape*; B
	Close a dialog, a mode or a macro, or go to the bar of pages.

*Delete*; X
	Remove a game, a binding, a remap or a macro's step, or reset a setting.

*Ctrl+Z*; Y
	Undo.

*Ctrl+Page Up*, *Ctrl+Page Down*; LB, RB
	Turn the page.

*Ctrl+Q*
	Quit.

# ENVIRONMENT

*INTERACT_SOCKET*
	The service's socket, instead of _$XDG_RUNTIME_DIR/interact/socket_.

# EXIT STATUS

0 when the window is closed, 1 without a display, and 2 for a mistake on the
command line.

# SEE ALSO

*interactctl*(1), *interactd*(1), *interact-user-file*(5)
