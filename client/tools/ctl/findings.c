#include "findings.h"

#include <stdarg.h>

#include "json.h"
#include "output.h"

static const char *const level_names[] = {"ok", "note", "problem"};

void add_finding(json_t *findings, const char *check, enum level level, const char *fix,
                 const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    json_t *finding = json_pack("{ssssso}", "check", check, "level", level_names[level], "message",
                                any_text_to_json(message));
    if (fix)
        json_object_set_new(finding, "fix", json_string(fix));
    json_array_append_new(findings, finding);
}

bool findings_have_problem(const json_t *findings)
{
    return find_by(findings, "level", level_names[LEVEL_PROBLEM]) != NULL;
}

void print_findings(const json_t *findings)
{
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        print_line("%-8s %s: %s", member_text(finding, "level"), member_text(finding, "check"),
                   member_text(finding, "message"));
        if (*member_text(finding, "fix"))
            print_line("%-8s fix: %s", "", member_text(finding, "fix"));
    }
}

char *rule_fix(const char *rule, const char *remark)
{
    return format_text("interactctl allow %s  # %s", rule, remark);
}
