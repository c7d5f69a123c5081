/* Carries out a binding such as "profile/sniper", and confirms it with a pulse of the motors. */
#pragma once

#include "session_state.h"

/* It is called once when the binding is pressed, and once more when the new profile applies. */
void profile_switch_work(struct session *session, int number);
