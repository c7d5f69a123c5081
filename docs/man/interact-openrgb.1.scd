interact-openrgb(1)

# NAME

interact-openrgb - let games colour the devices of an OpenRGB server

# SYNOPSIS

*interact-openrgb* [*--socket* _path_] [*--config-dir* _dir_] [*--check*]

# DESCRIPTION

*interact-openrgb* passes the colours that games set on to an OpenRGB SDK
server. Each of the server's devices that has a Direct mode becomes a device of
the class lighting in *interactd*(1). A device goes back to its own mode and
colours when no game is using it, and when this program is stopped.

If the service or the server is not running, it keeps trying to connect. To have
it start at each login:

	systemctl --user enable --now interact-openrgb

# OPTIONS

*--socket* _path_
	Connect to the service at _path_, instead of its usual socket.

*--config-dir* _dir_
	Read openrgb.ini from _dir_, instead of $XDG_CONFIG_HOME/interact.

*--check*
	Report the mistakes in that file, and exit.

*--version*, *--help*
	Print the version or a summary of the options, and exit.

# FILES

_~/.config/interact/openrgb.ini_ is required, and is read only at the start.
These are the keys of its section *[server]*:

*host*
	The server's name or address, such as localhost. It is required.

*port*
	The server's port. The default is 6742.

*rate*
	The most updates in a second, from 1 to 250. The default is 30.

*timeout*
	Seconds that the server may take to answer. The default is 5.

# EXIT STATUS

0 after SIGINT, SIGTERM or SIGHUP; 1 if the file is missing or has a mistake; 2
on wrong usage.

# SEE ALSO

*interactd*(1), *interactctl*(1), and lighting.md in the manual
