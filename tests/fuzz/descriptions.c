/* devices.ini: reading it, and matching a device against what was read. */
#include "descriptions.h"

#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = strndup(size ? (const char *)bytes : "", size);
    struct ini_file *file = ini_parse("devices.ini", text);
    struct descriptions descriptions = {0};
    struct problems problems = {0};
    descriptions_load(&descriptions, file, &problems);

    struct device_info info = {"wheel", "G27 Racing Wheel", .vendor = 0x046d, .product = 0xc29b};
    for (const struct device_description *found = NULL;
         (found = descriptions_next(&descriptions, &info, found));) {
        struct description_adjustment adjustment;
        descriptions_adjust(&descriptions, &info, found, &adjustment);
        if (!(adjustment.force_gain >= -1 && adjustment.force_gain <= 1))
            abort();
        /* Backends divide by a travel. */
        for (size_t i = 0; i < found->input_count; i++) {
            if (found->inputs[i].range[1] == found->inputs[i].range[2])
                abort();
        }
    }
    problems_finish(&problems);
    descriptions_finish(&descriptions);
    ini_unref(file);
    free(text);
    return 0;
}
