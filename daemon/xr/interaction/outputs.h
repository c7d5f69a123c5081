/* Publishes an interactor's state under /interactor/NAME, for the game to draw. */
#pragma once

#include "interactor.h"

void outputs_add(struct path_tree *tree, struct interactor *interactor);
void outputs_write(const struct avatar *avatar, const struct interactor *interactor);
