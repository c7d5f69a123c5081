interact-cards(1)

# NAME

interact-cards - make NFC tags and smart cards an input of games

# SYNOPSIS

*interact-cards* [*--socket* _path_] [*--config-dir* _dir_] [*--check*]

# DESCRIPTION

*interact-cards* makes each reader of *pcscd*(8) a device of the class
insertable in *interactd*(1). Its button *present* is down while a card is
there, and its text *id* says which card that is.

A card can load a player's profile. For that, add a *[device* _name_*]* section
to interactd.ini, with the card's id as *match* and the profile as *profile*.

The program asks an NFC reader for the UID of a card that no other program is
using, and sends nothing to any other card. If the service or pcscd is not
running, it keeps trying to connect. To have it start at each login:

	systemctl --user enable --now interact-cards

# OPTIONS

*--socket* _path_
	Connect to the service at _path_, instead of its usual socket.

*--config-dir* _dir_
	Read cards.ini from _dir_, instead of $XDG_CONFIG_HOME/interact.

*--check*
	Report the mistakes in that file, and exit.

*--version*, *--help*
	Print the version or a summary of the options, and exit.

# FILES

_~/.config/interact/cards.ini_ is optional, and is read only at the start. With
*keep_id* = yes in its section *[cards]*, a card's id stays after you take the
card away, until another card comes.

# EXIT STATUS

0 after SIGINT, SIGTERM or SIGHUP; 1 if the file has a mistake; 2 on wrong
usage.

# SEE ALSO

*interactd*(1), *interact-user-file*(5), *pcscd*(8), and cards.md in the manual
