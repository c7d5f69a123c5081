/*
 * Reads one section of devices.ini, or of a stock file, into the description of one model of
 * device.
 */
#pragma once

#include "ini_file.h"
#include "model_match.h"

struct model_section {
    struct device_description description; /* it comes first, so a pointer to it leads here */
    struct model_match match;
    int line;
    bool adjusts;  /* it names no inputs, and changes only the layout or the force of another */
    bool has_gain; /* it has a force_gain line */
    int bad_line;  /* the first that has a mistake, or 0 */
    bool has_bad_match; /* so nobody can tell which devices it is for */
};

/*
 * Reads the lines from `first` up to `end`. Bad ones are left out, and go to the problems. Returns
 * false, and leaves nothing to finish, if the header names no class.
 */
bool model_section_read(struct model_section *section, const struct ini_file *file,
                        const struct ini_line *first, const struct ini_line *end,
                        struct problems *problems);

void model_section_finish(struct model_section *section);

static inline bool model_section_is_wheel(const struct model_section *section)
{
    return strcmp(section->description.class_name, "wheel") == 0;
}
