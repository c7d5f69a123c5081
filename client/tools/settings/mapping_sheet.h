/* The wizard of pad_wizard.h on a sheet, which asks for each control of a pad. */
#pragma once

#include "data.h"

/* A handler, for an item of the model's "devices". */
void mapping_sheet_open(const json_t *device, const json_t *unused);

/* While it is open, pads answer its questions, and must work nothing else. */
bool mapping_sheet_is_open(void);

/* Adds a notice with a button for each pad that the service does not know. */
void show_unknown_pads(void);
