interactd(1)

# NAME

interactd - per-user input service for games

# SYNOPSIS

*interactd* [_option_]...

# DESCRIPTION

interactd reads your input devices, applies your bindings, and gives each game
its actions. It plays games that do not know of Interact through virtual
devices. It needs no privilege and opens no network socket. It reads keyboards
only while a game has the focus and you are at the screen.

You rarely run it yourself. *interactctl service enable* starts it now and at
each login. A game that finds no service can start a private daemon, which ends
with the game.

It logs to standard error, at most 100 lines in 30 seconds. SIGTERM and SIGINT
stop the motors and end it.

# OPTIONS

*--socket* _path_
	Listen on this socket, unless systemd passes one.

*--config-dir* _folder_
	Use this settings folder.

*--backends* _list_
	Use these backends, in order of dominance, as in _evdev,wheel,cursor,x11,sdl,openxr_.
	With _none_ it opens no hardware.

*--client-fd* _number_
	Serve only the connection on this descriptor, and end with it.

*--log-to-file*
	Log to the file below, and not to standard error. *interactctl service enable*
	uses this where there is no systemd.

*--version*, *--help*
	Print the version, or the options.

# FILES

_$INTERACT_SOCKET_, else _$XDG_RUNTIME_DIR/interact/socket_
	The socket. Only processes of the same user are served.

_sandbox/socket_, beside that one
	The socket for sandboxed games, through which a game can reach only its own
	session. It has the same file name as the main socket. Give a sandbox this
	folder, read-only.

_$XDG_CONFIG_HOME/interact_
	The settings. See *interact-user-file*(5).

_$XDG_CONFIG_HOME/interact/devices.ini_
	Descriptions of wheels, pedals and light guns. *interactctl describe* makes one.

_$XDG_STATE_HOME/interact/interactd.log_
	The log, with *--log-to-file*. At 1 MiB it becomes _interactd.log.old_, and a
	new one begins.

# HELPER PROGRAMS

interactd starts these itself. They must be in the same folder as it.

_interactd-brake_
	Stops the motors of a pad on hidraw if interactd hangs or dies.

_interactd-watchdog_
	Releases virtual keys and ends grabs if interactd hangs. It also keeps
	systemd's watchdog on while interactd has work.

_interactd-effects_
	Sends a device's rumble and forces.

_interactd-openxr_
	Talks to an OpenXR runtime.

# EXIT STATUS

0 after a signal, 1 if it cannot start or another is running, 2 on wrong usage.

# SEE ALSO

*interactctl*(1), and the manual in _share/doc/interact_ under the prefix.
