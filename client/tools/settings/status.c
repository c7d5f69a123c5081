#include "status.h"

#include "model.h"
#include "view.h"

static json_t *status;

static void set(const char *text, const char *style)
{
    hold(&status, pack("{ssss}", "text", text, "style", style));
    view_invalidate();
}

void status_say(const char *text)
{
    set(text, "grow wrap");
}

void status_complain(const char *text)
{
    set(text, "grow wrap problem");
}

void status_show(void)
{
    if (model_is_late() && model_state() == SERVICE_READY)
        view_label("The service is slow to answer. Changes are saved once it does.",
                   "grow wrap problem");
    else
        view_label(member_text(status, "text"), nonempty_or(member_text(status, "style"), "grow"));
}
