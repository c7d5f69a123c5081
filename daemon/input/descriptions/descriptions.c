#include "descriptions.h"

#include <linux/input-event-codes.h>
#include <math.h>

#include "alloc.h"
#include "c_numbers.h"
#include "stock.h"

enum {
    MAX_DESCRIPTIONS = 256 /* in one file */
};

/* descriptions_next() gets from a description back to its section by a cast. */
_Static_assert(offsetof(struct model_section, description) == 0, "the description comes first");

static const char STOCK_FOLDER[] = "config/devices";

static void read_file(struct descriptions *descriptions, const struct ini_file *file,
                      struct problems *problems)
{
    /* A line that cannot be read could be any wheel's header, or its gain. */
    problems_add_all(problems, &file->problems);
    descriptions->has_general_fault |= file->problems.mistakes.count > 0;

    size_t section_count = 0;
    for (size_t first = 0, end = 0; first < file->count; first = end) {
        int header = file->lines[first].section_line;
        while (end < file->count && file->lines[end].section_line == header)
            end++;
        if (++section_count > MAX_DESCRIPTIONS) {
            struct failure failure;
            fail(&failure, FAILURE_LIMIT, "past the limit of %d descriptions", MAX_DESCRIPTIONS);
            problems_add(problems, file->file, header, failure.message);
            descriptions->has_general_fault = true;
            return;
        }
        descriptions->sections =
            array_reserve(descriptions->sections, &descriptions->capacity, descriptions->count + 1,
                          sizeof(struct model_section));
        if (model_section_read(&descriptions->sections[descriptions->count], file,
                               &file->lines[first], &file->lines[end], problems))
            descriptions->count++;
        else
            descriptions->has_general_fault = true;
    }
}

static void read_stock_files(struct descriptions *descriptions)
{
    struct problems problems = {0};
    for (const struct stock_file *file = stock_next(STOCK_FOLDER, NULL); file;
         file = stock_next(STOCK_FOLDER, file))
        read_file(descriptions, stock_ini(STOCK_FOLDER, file->name), &problems);
    problems_finish(&problems);
    for (size_t i = descriptions->users_count; i < descriptions->count; i++)
        descriptions->sections[i].description.is_stock = true;
}

static bool share_an_item(const struct model_section *a, const struct model_section *b)
{
    if (strcmp(a->description.class_name, b->description.class_name) != 0)
        return false;
    for (size_t i = 0; i < a->match.count; i++) {
        if (model_match_has_item(&b->match, &a->match.items[i]))
            return true;
    }
    return false;
}

static bool needs_axis(const struct device_description *description, struct described_source axis)
{
    for (size_t i = 0; i < description->input_count; i++) {
        struct described_source source = description->inputs[i].source;
        if (source.type == EV_ABS && source.code == axis.code && source.numbered == axis.numbered)
            return true;
    }
    return false;
}

/* True if a node could lack an axis of the earlier section, and so take the later one. */
static bool is_alternative(const struct model_section *later, const struct model_section *earlier)
{
    if (later->adjusts)
        return false;
    for (size_t i = 0; i < earlier->description.input_count; i++) {
        struct described_source source = earlier->description.inputs[i].source;
        if (source.type == EV_ABS && !needs_axis(&later->description, source))
            return true;
    }
    return false;
}

static void check_repeat(const struct descriptions *descriptions, struct model_section *section,
                         struct problems *problems)
{
    const char *file = section->description.file;
    for (const struct model_section *earlier = descriptions->sections; earlier < section;
         earlier++) {
        if (!share_an_item(earlier, section))
            continue;
        struct failure failure;
        fail(&failure, FAILURE_EXISTS, "the section on line %d is for this device too; ",
             earlier->line);
        if (is_alternative(section, earlier)) {
            failure_append(&failure, "this one is used only if the device lacks an axis of that");
            problems_warn(problems, file, section->line, failure.message);
            continue;
        }
        failure_append(&failure, "join the two");
        problems_add(problems, file, section->line, failure.message);
        section->bad_line = section->line;
        return;
    }
}

static bool is_described(const struct descriptions *descriptions, const struct match_item *item)
{
    for (size_t i = 0; i < descriptions->count; i++) {
        const struct model_section *section = &descriptions->sections[i];
        if (!section->adjusts && model_match_has_item(&section->match, item))
            return true;
    }
    return false;
}

/* USB ids that have nothing to adjust are most likely a slip for those of some wheel. */
static void check_adjustment(const struct descriptions *descriptions, struct model_section *section,
                             struct problems *problems)
{
    for (size_t i = 0; i < section->match.count; i++) {
        const struct match_item *item = &section->match.items[i];
        if (item->pattern || is_described(descriptions, item))
            continue;
        struct failure failure;
        fail(&failure, FAILURE_NOT_FOUND,
             "no wheel %04x:%04x has a description that this could adjust; correct the ids, or "
             "name its inputs too",
             item->ids.vendor, item->ids.product);
        problems_add(problems, section->description.file, section->line, failure.message);
        section->has_bad_match = true;
    }
}

void descriptions_load(struct descriptions *descriptions, const struct ini_file *file,
                       struct problems *problems)
{
    read_file(descriptions, file, problems);
    descriptions->users_count = descriptions->count;
    read_stock_files(descriptions);

    bool stops_force = false;
    for (size_t i = 0; i < descriptions->users_count; i++) {
        struct model_section *section = &descriptions->sections[i];
        check_repeat(descriptions, section, problems);
        if (!model_section_is_wheel(section))
            continue;
        if (section->adjusts && section->has_gain)
            check_adjustment(descriptions, section, problems);
        descriptions->has_general_fault |= section->has_bad_match;
        stops_force |= section->bad_line != 0;
    }
    if (descriptions->has_general_fault)
        problems_warn(problems, file->file, 1, "no wheel gets any force until this file is mended");
    else if (stops_force)
        problems_warn(problems, file->file, 1, "a wheel gets no force until its section is mended");
}

void descriptions_finish(struct descriptions *descriptions)
{
    for (size_t i = 0; i < descriptions->count; i++)
        model_section_finish(&descriptions->sections[i]);
    free(descriptions->sections);
    *descriptions = (struct descriptions){0};
}

static bool fits(const struct model_section *section, const struct device_info *info)
{
    return strcmp(section->description.class_name, info->class_name) == 0 &&
           model_match_fits(&section->match, info);
}

const struct device_description *descriptions_next(const struct descriptions *descriptions,
                                                   const struct device_info *info,
                                                   const struct device_description *previous)
{
    size_t first = 0;
    if (previous)
        first = (size_t)((const struct model_section *)previous - descriptions->sections) + 1;
    for (size_t i = first; i < descriptions->count; i++) {
        const struct model_section *section = &descriptions->sections[i];
        if (!section->adjusts && fits(section, info))
            return &section->description;
    }
    return NULL;
}

static void stop_force(struct description_adjustment *adjustment)
{
    adjustment->force_gain = 0;
    snprintf(adjustment->notice, sizeof adjustment->notice,
             "it gets no force while " DESCRIPTION_FILE " has a mistake that may concern it; "
             "`interactctl doctor` names the line");
}

/* Of several gains for one device, the lowest holds. Returns false if no section is for it. */
static bool apply_own_sections(const struct descriptions *descriptions,
                               const struct device_info *info,
                               struct description_adjustment *adjustment)
{
    bool has_section = false;
    for (size_t i = 0; i < descriptions->users_count; i++) {
        const struct model_section *section = &descriptions->sections[i];
        const struct device_description *description = &section->description;
        if (!fits(section, info))
            continue;
        has_section = true;
        if (section->adjusts && description->layout)
            adjustment->layout = description->layout;
        if (section->bad_line)
            stop_force(adjustment);
        else if (section->has_gain && fabs(description->force_gain) <= fabs(adjustment->force_gain))
            adjustment->force_gain = description->force_gain;
    }
    return has_section;
}

/* Somebody who has asked for less force, and has misspelt the wheel, must not get all of it. */
static void apply_near_sections(const struct descriptions *descriptions,
                                const struct device_info *info,
                                struct description_adjustment *adjustment)
{
    for (size_t i = 0; i < descriptions->users_count; i++) {
        const struct model_section *section = &descriptions->sections[i];
        double gain = fabs(section->description.force_gain);
        if (section->bad_line)
            gain = 0;
        if (!model_section_is_wheel(section) || gain >= adjustment->force_gain ||
            !model_match_nearly_fits(&section->match, info))
            continue;
        adjustment->force_gain = gain;
        c_snprintf(
            adjustment->notice, sizeof adjustment->notice,
            "its force_gain is %g, since the section on line %d of " DESCRIPTION_FILE
            " may be meant for it. Correct that \"match\", or give this wheel a section with "
            "\"match = %04x:%04x\" and its own force_gain",
            gain, section->line, info->vendor, info->product);
    }
}

void descriptions_adjust(const struct descriptions *descriptions, const struct device_info *info,
                         const struct device_description *description,
                         struct description_adjustment *out_adjustment)
{
    *out_adjustment = (struct description_adjustment){
        .layout = description->layout,
        .force_gain = description->force_gain,
    };
    if (!apply_own_sections(descriptions, info, out_adjustment))
        apply_near_sections(descriptions, info, out_adjustment);
    if (descriptions->has_general_fault)
        stop_force(out_adjustment);
}
