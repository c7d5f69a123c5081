/* How the service comes to run at login: through systemd, else an XDG autostart entry. */
#pragma once

/* Returns "systemd", "autostart", or NULL if it does not. */
const char *login_method(void);

/* Returns the real path of what lies at that place from this program's folder, or NULL. */
char *find_beside_program(const char *relative);
