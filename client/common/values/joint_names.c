#include "joint_names.h"

#define AS_ELEMENT(name) name,

const char *const joint_names[JOINT_COUNT] = {FOR_EACH_JOINT_NAME(AS_ELEMENT)};
