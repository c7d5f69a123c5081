interact-settings(1)

# NAME

interact-settings - set up games, players, bindings and controllers in a window

# SYNOPSIS

*interact-settings* [_option_]...

# DESCRIPTION

interact-settings lets you add games to Interact and change their controls, with
a mouse, a keyboard or a pad. Each change is saved at once, applies to running
games, and can be undone. The window has these pages:

*Games*
	Add any game, and import or export its controls. Adding a game makes the
	service start at each login, and offers the udev rules that the game needs.

*Players*
	Choose who has which device and profile, and set up an unknown pad.

*Bindings*
	Change what each button does, with taps, holds, modes and macros.

*Accessibility*
	Set remaps, toggles, turbo, and the time for double taps.

*Tuning*
	Set dead zones, curves and the strength of vibration, and calibrate a device.

*Gyro*
	Set up gyro aim, and try it.

*Settings*
	Change the settings of a game and of the service.

*Live view*
	See every input of a device.

If *interactd*(1) is not running, the window says so and offers to start it.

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
