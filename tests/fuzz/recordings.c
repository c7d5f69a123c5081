/* A recording's lines, as far as the calls that they become and the text that they print as. */
#include <stdlib.h>

#include "fuzz.h"
#include "json.h"
#include "output.h"
#include "recording.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct recording recording = {.file = fmemopen((void *)bytes, size, "r"), .name = "fuzz"};
    if (!recording.file)
        return 0;
    double time = 0;
    while (recording_next(&recording)) {
        if (!(recording.time >= time))
            abort();
        time = recording.time;
        interact_data *parameters = json_to_data(recording.parameters);
        json_t *line = data_to_json(parameters);
        free(format_happening(line));
        json_decref(line);
        interact_data_destroy(parameters);
    }
    recording_finish(&recording);
    fclose(recording.file);
    return 0;
}
