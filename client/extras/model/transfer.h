/*
 * Sends a model through a pipe, from the reader process to the library. Structures go as raw bytes,
 * since both ends come from one build.
 */
#pragma once

#include <stdio.h>

#include "model.h"

/* Sends the error instead, if there is one. */
bool transfer_send(FILE *stream, interact_model *model, const interact_error *error);

/*
 * Fills in an empty model, or sets the error that was sent or says that memory ran out. Returns
 * false with no error if the stream ends early or makes no sense.
 */
bool transfer_receive(FILE *stream, interact_model *model, interact_error **out_error);
