/* What a section of devices.ini, or of a stock file, says about one model of device. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An axis or a button of the hardware. */
struct described_source {
    uint16_t type; /* EV_ABS or EV_KEY */
    uint16_t code;
    bool numbered; /* the code is no kernel's, but counts as a raw joystick's inputs do */
};

struct described_input {
    char name[32]; /* relative to the class */
    bool is_button;
    bool is_signed;
    struct described_source source;
    /* The source's positions, from -1 to 1, where the input reads -1 (if signed), 0 and 1. */
    double range[3];
    int line;
};

struct device_description {
    const char *class_name;
    char *file;
    bool is_stock;
    const char *layout; /* NULL if it names none */
    double force_gain;
    struct described_input *inputs; /* with none, the model is to be left alone */
    size_t input_count;
    size_t input_capacity;
};

/* What holds for one device, once all of the user's sections are counted in. */
struct description_adjustment {
    const char *layout;
    double force_gain;
    char notice[512]; /* why it has less force than its own sections give it; else empty */
};
