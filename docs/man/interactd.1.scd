interactd(1)

# NAME

interactd - per-user input service for games

# SYNOPSIS

*interactd* [_option_]...

# DESCRIPTION

interactd turns the user's input devices into the actions of each connected
game. It needs no privilege, opens no network socket, and reads keyboards only
while a game has focus and the user is at the screen.

*interactctl service enable* starts it at each login. A game that finds no
service starts a private one, which ends with the game.

It logs to standard error, at most 100 lines in 30 seconds. SIGTERM and SIGINT
stop the motors and end it.

# OPTIONS

*--socket* _path_
	Listen here. A socket that systemd passes comes first.

*--config-dir* _folder_
	Read the settings here.

*--backends* _list_
	Use these backends, in order of dominance, as in _evdev,wheel,cursor,x11,sdl,openxr_.
	With _none_ it opens no hardware.

*--client-fd* _number_
	Serve only the connection on this descriptor, and end with it.

*--version*, *--help*
	Print the version, or the options.

# FILES

_$INTERACT_SOCKET_, else _$XDG_RUNTIME_DIR/interact/socket_
	The socket. Only processes of the same user are served.

_sandbox/socket_, beside that one
	The socket for sandboxed games, which allows only a game's own business. It
	has the same name as the main one. Give a sandbox this folder, read-only.

_$XDG_CONFIG_HOME/interact_
	The settings. See *interact-user-file*(5).

_$XDG_CONFIG_HOME/interact/devices.ini_
	Descriptions of wheels, pedals and light guns. *interactctl describe* makes one.

_interactd-brake_
	The program beside interactd that stops the motors of a pad on hidraw if interactd hangs or dies.

_interactd-watchdog_
	The program beside interactd that releases virtual keys and ends grabs if interactd hangs. It also
	keeps systemd's watchdog on while interactd has work.

_interactd-effects_
	The program beside interactd that it starts to send a device's rumble and forces.

_interactd-openxr_
	The program beside interactd that it starts to talk to an OpenXR runtime.

# EXIT STATUS

0 after a signal, 1 if it cannot start or another is running, 2 on wrong usage.

# SEE ALSO

*interactctl*(1), and the manual in _share/doc/interact_ under the prefix.
