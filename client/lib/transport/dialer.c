#include "dialer.h"

#include "errors.h"

bool dialer_init(struct dialer *dialer, const interact_options *options, interact_error **out_error)
{
    *dialer = (struct dialer){.given = options->descriptor};
    system_locate_service(&dialer->address, options->texts[TEXT_SOCKET]);
    if (!options->private_daemon || dialer->given >= 0)
        return true;
    dialer->stand_in = stand_in_create(options);
    if (!dialer->stand_in)
        return error_no_memory(out_error);
    return true;
}

void dialer_finish(struct dialer *dialer)
{
    stand_in_destroy(dialer->stand_in);
}

struct channel *dialer_start_stand_in(struct dialer *dialer, interact_error **out_error)
{
    dialer->is_on_stand_in = true;
    return stand_in_start(dialer->stand_in, out_error);
}

struct channel *dialer_connect(struct dialer *dialer, interact_error **out_error)
{
    if (dialer->given >= 0)
        return system_adopt(dialer->given, out_error);
    bool is_absent;
    struct channel *channel = system_connect(&dialer->address, &is_absent, out_error);
    if (channel || !dialer->stand_in || !(is_absent || stand_in_is_instant))
        return channel;
    error_clear(out_error);
    return dialer_start_stand_in(dialer, out_error);
}

bool dialer_explain_loss(const struct dialer *dialer, interact_error **out_error)
{
    if (!out_error)
        return false;
    const char *words = "";
    if (dialer->is_on_stand_in)
        words = stand_in_last_words(dialer->stand_in);
    if (!*words)
        return error_set(out_error, "disconnected", DISCONNECTED_MESSAGE);
    return error_set(out_error, "disconnected", DISCONNECTED_MESSAGE "; its last message was: %s",
                     words);
}
