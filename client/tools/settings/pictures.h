/* Pictures of devices, for the view. */
#pragma once

#include "data.h"

/* Takes a "picture" of class.list. One that is not known gives a plain icon. */
void picture_icon(const char *picture, const char *style);

/* The icon that suits a class. */
void picture_class(const char *class_name, const char *style);

/* A large pad that shows what is pressed. `values` maps its inputs to their values. */
void picture_pad(const json_t *values);
