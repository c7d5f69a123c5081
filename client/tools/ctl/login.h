/* Has the service start at login, through systemd or else through an XDG autostart entry. */
#pragma once

/* Returns "systemd", "autostart", or NULL if the service does not start at login. */
const char *login_method(void);
