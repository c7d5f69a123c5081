/* Grasp files. One that reads is written back as it was, and still reads after any edit. */
#include "alloc.h"
#include "fingers.h"
#include "fuzz.h"
#include "grasp_edit.h"

static void check_fingers(const struct grasp *grasp, float amount)
{
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        vec3s joints[FINGER_JOINTS];
        finger_pose(grasp, finger, (float[]){amount, amount, 1}, joints);
        if (!(glms_vec3_norm(joints[PHALANGES]) < 0.25F))
            abort();
    }
}

static void check_edits(struct grasp *grasp, size_t chance, struct problems *problems)
{
    struct failure ignored;
    grasp_set(grasp, chance % grasp->step_count, (int)(chance / 3 % grasp->bone_count),
              chance / 7 % SET_COUNT, (struct rotator){90, (double)chance, -7}, &ignored);
    grasp_resample(grasp, 2 + chance % 4);
    char *text = grasp_write(grasp);
    struct grasp *again = grasp_read("edited", text, problems);
    if (!again || again->step_count != grasp->step_count)
        abort();
    for (size_t i = 0; i < grasp->step_count * grasp->bone_count * SET_COUNT; i++) {
        if (!rotator_equal(again->rotators[i / SET_COUNT][i % SET_COUNT],
                           grasp->rotators[i / SET_COUNT][i % SET_COUNT]))
            abort();
    }
    grasp_unref(again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = alloc_format("%.*s", (int)size, size ? (const char *)bytes : "");
    struct problems problems = {0};
    struct grasp *grasp = grasp_read("fuzzed", text, &problems);
    if (!grasp == (problems.mistakes.count == 0))
        abort();
    if (grasp) {
        char *written = grasp_write(grasp);
        if (strcmp(written, text) != 0)
            abort();
        free(written);
        grasp_compare_sets(grasp);
        check_fingers(grasp, (float)(size % 11) / 10);
        check_edits(grasp, size, &problems);
    }
    grasp_unref(grasp);
    problems_finish(&problems);
    free(text);
    return 0;
}
