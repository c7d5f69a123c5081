#include "classes.h"

#include "model.h"

static const json_t *find_class(const char *class_name)
{
    return find_by(model_get("classes"), "class", class_name);
}

const char *class_title(const char *class_name)
{
    const char *label = member_text(find_class(class_name), "label");
    if (*label || !*class_name)
        return label;
    return format("%c%s", g_ascii_toupper(*class_name), class_name + 1);
}

const char *class_picture(const char *class_name)
{
    return member_text(find_class(class_name), "picture");
}

bool class_has(const char *class_name, const char *flag)
{
    return flag_at(find_class(class_name), flag);
}
