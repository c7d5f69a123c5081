interact-chat(1)

# NAME

interact-chat - make a stream's chat an input of games

# SYNOPSIS

*interact-chat* [*--socket* _path_] [*--config-dir* _dir_] [*--check*]

# DESCRIPTION

*interact-chat* listens to one channel of Twitch or of an IRC server, and makes
it a device of the class chat in *interactd*(1). Commands are buttons, votes are
axes, and messages are text. If the service or the server is not running, it
keeps trying to connect. To have it start at each login:

	systemctl --user enable --now interact-chat

# OPTIONS

*--socket* _path_
	Connect to the service at _path_, instead of its usual socket.

*--config-dir* _dir_
	Read chat.ini from _dir_, instead of $XDG_CONFIG_HOME/interact.

*--check*
	Report the mistakes in that file, and exit.

*--version*, *--help*
	Print the version or a summary of the options, and exit.

# FILES

_~/.config/interact/chat.ini_ is required, and is read only at the start. It has
the sections below. Defaults are in parentheses, and times are in seconds. If it
has a token, the program makes it readable only by you.

*[server]*
	*host*, *nick* and *channel* are required. *token* is Twitch's token, with
	its "oauth:", or an IRC server's password. A token is refused unless *tls*
	(yes) is on. *port* (6697, or 6667 without TLS) is the server's port.
	*ca_file* names a PEM file with the only authorities to trust. *timeout*
	(30) is how long the server may take to answer.

*[command* _name_*]*
	Makes the button command/_name_. A message that starts with one of its
	*words* (!_name_) presses it. It stays down for *hold* (0.1), and cannot be
	pressed again within *cooldown* (0). *role* (viewer) is the least role that
	may use it: viewer, subscriber, vip, moderator or broadcaster.

*[vote* _name_*]*
	Makes the axis vote/_name_, which is the mean of each viewer's latest vote.
	*negative*, *neutral* and *positive* are the words for -1, 0 and 1. A vote
	counts for *seconds* (10). If fewer than *quorum* (1) viewers have voted,
	the missing ones count as 0. *role* (viewer) is the least role that may
	vote.

*[limits]*
	A viewer may send *burst* (3) messages at once, and then one in each
	*interval* (1). Of all viewers together, *total* (100) messages a second are
	passed on, and as many commands besides.

# EXIT STATUS

0 after SIGINT, SIGTERM or SIGHUP; 1 if the file is missing or has a mistake, or
the server refuses the login; 2 on wrong usage.

# SEE ALSO

*interactd*(1), *interactctl*(1), and chat.md in the manual
