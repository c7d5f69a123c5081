#include "key_labels.h"

#include <ctype.h>
#include <xkbcommon/xkbcommon.h>

#include "alloc.h"
#include "files.h"
#include "key_names.h"

enum {
    KEYCODE_OFFSET = 8,        /* of XKB's key codes over the kernel's */
    TYPING_KEYS = KEY_YEN + 1, /* no key after this one types */
    MAX_CACHED_LAYOUTS = 16,
};

/* A keymap takes milliseconds to compile and much memory to keep, so only its texts stay. */
struct key_layout {
    struct key_layout *next;
    char name[MAX_NAME + 1];
    bool exists;
    char labels[TYPING_KEYS][KEY_LABEL_SIZE];
    char characters[TYPING_KEYS][KEY_LEVELS][KEY_LABEL_SIZE];
};

/* Guards the host's layouts, since a script that is starting reads them from another thread. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static xkb_keysym_t symbol_at(struct xkb_keymap *keymap, unsigned code, xkb_level_index_t level)
{
    const xkb_keysym_t *symbols;
    if (xkb_keymap_key_get_syms_by_level(keymap, code + KEYCODE_OFFSET, 0, level, &symbols) <= 0)
        return XKB_KEY_NoSymbol;
    return symbols[0];
}

static xkb_keysym_t printed_symbol(struct xkb_keymap *keymap, unsigned code)
{
    static const xkb_keysym_t accents[][2] = {
        {XKB_KEY_dead_grave, XKB_KEY_grave},
        {XKB_KEY_dead_acute, XKB_KEY_acute},
        {XKB_KEY_dead_circumflex, XKB_KEY_asciicircum},
        {XKB_KEY_dead_tilde, XKB_KEY_asciitilde},
        {XKB_KEY_dead_diaeresis, XKB_KEY_diaeresis},
    };
    xkb_keysym_t plain = symbol_at(keymap, code, 0);
    xkb_keysym_t shifted = symbol_at(keymap, code, 1);
    for (size_t i = 0; i < COUNT_OF(accents); i++) {
        if (plain == accents[i][0])
            return accents[i][1];
    }
    /* A letter is printed as its capital, and people know AZERTY's top row by its digits. */
    bool is_capital = shifted != plain && xkb_keysym_to_lower(shifted) == plain;
    bool is_digit = shifted >= XKB_KEY_0 && shifted <= XKB_KEY_9;
    if (is_capital || is_digit)
        return shifted;
    return plain;
}

static void ignore_log(struct xkb_context *context, enum xkb_log_level level, const char *format,
                       va_list arguments)
{
}

static struct xkb_context *create_context(enum xkb_context_flags flags)
{
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES | flags);
    if (context)
        xkb_context_set_log_fn(context, ignore_log);
    return context;
}

static void write_if_visible(xkb_keysym_t symbol, char out_text[KEY_LABEL_SIZE])
{
    if (xkb_keysym_to_utf32(symbol) > ' ' && symbol != XKB_KEY_Delete)
        xkb_keysym_to_utf8(symbol, out_text, KEY_LABEL_SIZE);
}

static void read_labels(struct key_layout *layout, struct xkb_keymap *keymap)
{
    /* Even a layout without AltGr has a third level on some keys. */
    xkb_level_index_t levels = KEY_LEVELS;
    if (symbol_at(keymap, KEY_RIGHTALT, 0) != XKB_KEY_ISO_Level3_Shift)
        levels--;
    for (unsigned code = 0; code < TYPING_KEYS; code++) {
        write_if_visible(printed_symbol(keymap, code), layout->labels[code]);
        for (xkb_level_index_t level = 0; level < levels; level++)
            write_if_visible(symbol_at(keymap, code, level), layout->characters[code][level]);
    }
}

static struct xkb_keymap *compile_layout(struct xkb_context *context, const char *name)
{
    return xkb_keymap_new_from_names(context, &(struct xkb_rule_names){.layout = name}, 0);
}

/* XKB's layouts are in lower case, and so are all but a few variants, such as that of "de(T3)". */
static struct xkb_keymap *compile_as_meant(struct xkb_context *context, const char *typed)
{
    char name[MAX_NAME + 1] = "";
    size_t length = 0;
    bool is_in_variant = false;
    for (const char *c = typed; *c; c++) {
        if (*c == ' ')
            continue;
        if (*c == '(')
            is_in_variant = true;
        if (is_in_variant)
            name[length++] = *c;
        else
            name[length++] = (char)tolower((unsigned char)*c);
    }
    struct xkb_keymap *keymap = compile_layout(context, name);
    if (keymap || !is_in_variant)
        return keymap;
    ini_lower(name);
    return compile_layout(context, name);
}

/* The name is "fr" or "us(dvorak)". Keys of a layout that does not exist go by their names. */
static void read_named_layout(struct key_layout *layout)
{
    struct xkb_context *context = create_context(XKB_CONTEXT_NO_FLAGS);
    if (!context)
        return;
    struct xkb_keymap *keymap = compile_as_meant(context, layout->name);
    layout->exists = keymap != NULL;
    if (keymap)
        read_labels(layout, keymap);
    xkb_keymap_unref(keymap);
    xkb_context_unref(context);
}

static void forget_named_layouts(struct host *host)
{
    while (host->key_layouts) {
        struct key_layout *layout = host->key_layouts;
        host->key_layouts = layout->next;
        free(layout);
    }
}

static const struct key_layout *find_layout(struct host *host, const char *name)
{
    size_t count = 0;
    for (struct key_layout *layout = host->key_layouts; layout; layout = layout->next, count++) {
        if (strcmp(layout->name, name) == 0)
            return layout;
    }
    if (count == MAX_CACHED_LAYOUTS)
        forget_named_layouts(host);
    struct key_layout *layout = alloc_zeroed(1, sizeof *layout);
    snprintf(layout->name, sizeof layout->name, "%s", name);
    read_named_layout(layout);
    layout->next = host->key_layouts;
    host->key_layouts = layout;
    return layout;
}

/* Takes XKB's lists, of which the first counts, and gives "fr" or "us(dvorak)". */
static void key_layout_name(const char *layouts, const char *variants, char out_name[MAX_NAME + 1])
{
    static const char ends[] = ",\"\n";
    int layout_length = (int)strcspn(layouts, ends);
    int variant_length = 0;
    if (variants)
        variant_length = (int)strcspn(variants, ends);
    if (variant_length == 0)
        snprintf(out_name, MAX_NAME + 1, "%.*s", layout_length, layouts);
    else
        snprintf(out_name, MAX_NAME + 1, "%.*s(%.*s)", layout_length, layouts, variant_length,
                 variants);
}

/* Returns where the value starts, past any quote; or NULL. The text may be NULL. */
static const char *shell_variable(const char *text, const char *assignment)
{
    if (!text)
        return NULL;
    const char *value = strstr(text, assignment);
    if (!value)
        return NULL;
    value += strlen(assignment);
    if (*value == '"')
        value++;
    return value;
}

static void find_system_layout(char out_name[MAX_NAME + 1])
{
    char *text = files_read("/etc/default/keyboard");
    const char *layouts = shell_variable(text, "XKBLAYOUT=");
    if (!layouts)
        layouts = "us";
    key_layout_name(layouts, shell_variable(text, "XKBVARIANT="), out_name);
    free(text);
}

static void find_users_layout(struct host *host, char out_name[MAX_NAME + 1])
{
    const char *from_environment = getenv("XKB_DEFAULT_LAYOUT");
    if (!*host->key_layout)
        find_system_layout(host->key_layout);
    if (from_environment && *from_environment)
        key_layout_name(from_environment, getenv("XKB_DEFAULT_VARIANT"), out_name);
    else
        key_layout_name(host->key_layout, NULL, out_name);
}

/* Returns the named layout, or the user's for "". Hold the lock while you use it. */
static const struct key_layout *choose_layout(struct host *host, const char *layout)
{
    if (!*layout && host->keymap)
        return host->keymap;
    char name[MAX_NAME + 1];
    if (*layout)
        key_layout_name(layout, NULL, name);
    else
        find_users_layout(host, name);
    return find_layout(host, name);
}

void key_label(void *host, const char *layout, const char *key, char out_label[KEY_LABEL_SIZE])
{
    unsigned code = 0;
    while (code < TYPING_KEYS && (!key_name(code) || strcmp(key_name(code), key) != 0))
        code++;
    out_label[0] = '\0';
    if (code == TYPING_KEYS)
        return;
    pthread_mutex_lock(&lock);
    memcpy(out_label, choose_layout(host, layout)->labels[code], KEY_LABEL_SIZE);
    pthread_mutex_unlock(&lock);
}

bool key_characters(void *host, const char *layout, unsigned code,
                    char out_characters[KEY_LEVELS][KEY_LABEL_SIZE])
{
    if (code >= TYPING_KEYS)
        return false;
    pthread_mutex_lock(&lock);
    const struct key_layout *found = choose_layout(host, layout);
    memcpy(out_characters, found->characters[code], sizeof found->characters[code]);
    bool types = *found->labels[code];
    pthread_mutex_unlock(&lock);
    return types;
}

bool key_labels_check_layout(struct host *host, const char *layout, struct failure *failure)
{
    char name[MAX_NAME + 1];
    key_layout_name(layout, NULL, name);
    pthread_mutex_lock(&lock);
    bool exists = find_layout(host, name)->exists;
    pthread_mutex_unlock(&lock);
    if (exists)
        return true;
    return fail(
        failure, FAILURE_NOT_FOUND,
        "there is no keyboard layout \"%s\"; give a name of XKB's, such as de or us(dvorak)", name);
}

void key_labels_set_layout(struct host *host, const char *layouts, const char *variants)
{
    pthread_mutex_lock(&lock);
    key_layout_name(layouts, variants, host->key_layout);
    pthread_mutex_unlock(&lock);
}

/* Returns NULL if the text is no keymap. */
static struct key_layout *read_keymap(const char *text, size_t size)
{
    struct xkb_context *context = create_context(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
    if (!context)
        return NULL;
    struct xkb_keymap *keymap = xkb_keymap_new_from_buffer(context, text, strnlen(text, size),
                                                           XKB_KEYMAP_FORMAT_TEXT_V1, 0);
    xkb_context_unref(context);
    if (!keymap)
        return NULL;
    struct key_layout *layout = alloc_zeroed(1, sizeof *layout);
    read_labels(layout, keymap);
    xkb_keymap_unref(keymap);
    return layout;
}

void key_labels_set_keymap(struct host *host, const char *text, size_t size)
{
    struct key_layout *layout = NULL;
    if (text)
        layout = read_keymap(text, size);
    pthread_mutex_lock(&lock);
    free(host->keymap);
    host->keymap = layout;
    pthread_mutex_unlock(&lock);
}

void key_labels_finish(struct host *host)
{
    forget_named_layouts(host);
    free(host->keymap);
}
