-- What the module uses of interact.h and interact_icon.h, word for word.
local ffi = require "ffi"

ffi.cdef [[
typedef struct interact_client interact_client;
typedef struct interact_options interact_options;
typedef struct interact_error interact_error;
typedef struct interact_event interact_event;
typedef struct interact_data interact_data;
const char *interact_error_code(const interact_error *error);
const char *interact_error_message(const interact_error *error);
void interact_error_destroy(interact_error *error);
typedef enum interact_assign {
    INTERACT_ASSIGN_AUTO,
    INTERACT_ASSIGN_JOIN,
    INTERACT_ASSIGN_MANUAL,
    INTERACT_ASSIGN_SPREAD
} interact_assign;
interact_options *interact_options_create(const char *app);
void interact_options_destroy(interact_options *options);
void interact_options_set_script(interact_options *options, const char *text);
void interact_options_set_bindings(interact_options *options, const char *text);
void interact_options_set_script_name(interact_options *options, const char *name);
void interact_options_set_name(interact_options *options, const char *name);
void interact_options_set_bindings_name(interact_options *options, const char *name);
void interact_options_set_stock(interact_options *options, const char *name);
void interact_options_set_players(interact_options *options, int count);
void interact_options_set_assign(interact_options *options, interact_assign assign);
void interact_options_set_manual_clock(interact_options *options, bool manual);
void interact_options_set_profiles(interact_options *options, bool apply);
void interact_options_set_change_events(interact_options *options, bool enabled);
void interact_options_set_socket(interact_options *options, const char *path);
void interact_options_set_private_daemon(interact_options *options, bool allowed);
void interact_options_set_daemon_path(interact_options *options, const char *path);
void interact_options_set_timeout(interact_options *options, double seconds);
interact_client *interact_connect(const interact_options *options, interact_error **out_error);
void interact_disconnect(interact_client *client);
bool interact_poll(interact_client *client);
typedef uint32_t interact_path;
typedef struct interact_vec2 {
    float x, y;
} interact_vec2;
typedef struct interact_vec3 {
    float x, y, z;
} interact_vec3;
typedef struct interact_pose {
    interact_vec3 position;
    float rotation[4];
    bool tracked;
} interact_pose;
interact_path interact_find(interact_client *client, const char *path);
bool interact_held(const interact_client *client, int player, interact_path button);
unsigned interact_pressed(const interact_client *client, int player, interact_path button);
unsigned interact_released(const interact_client *client, int player, interact_path button);
float interact_get_axis(const interact_client *client, int player, interact_path path);
interact_vec2 interact_get_vec2(const interact_client *client, int player, interact_path path);
interact_vec3 interact_get_vec3(const interact_client *client, int player, interact_path path);
interact_pose interact_get_pose(const interact_client *client, int player, interact_path path);
int64_t interact_get_integer(const interact_client *client, int player, interact_path path);
const char *interact_get_text(const interact_client *client, int player, interact_path path);
const interact_event *interact_next_event(interact_client *client);
const interact_data *interact_event_data(const interact_event *event);
bool interact_call(interact_client *client, const char *method, const interact_data *parameters,
                   interact_data **out_result, interact_error **out_error);
bool interact_notify(interact_client *client, const char *method, const interact_data *parameters);
uint32_t interact_send(interact_client *client, const char *method,
                       const interact_data *parameters);
bool interact_reload(interact_client *client, const char *script, const char *bindings,
                     interact_error **out_error);
bool interact_set_focus(interact_client *client, bool focused);
bool interact_switch_set(interact_client *client, int player, const char *set, bool on);
bool interact_haptic_stop(interact_client *client, int player);
typedef enum interact_data_type {
    INTERACT_DATA_NULL,
    INTERACT_DATA_BOOL,
    INTERACT_DATA_INTEGER,
    INTERACT_DATA_NUMBER,
    INTERACT_DATA_TEXT,
    INTERACT_DATA_LIST,
    INTERACT_DATA_MAP
} interact_data_type;
interact_data *interact_data_create(void);
void interact_data_destroy(interact_data *data);
void interact_data_add_null(interact_data *parent, const char *key);
void interact_data_add_bool(interact_data *parent, const char *key, bool value);
void interact_data_add_integer(interact_data *parent, const char *key, int64_t value);
void interact_data_add_number(interact_data *parent, const char *key, double value);
void interact_data_add_text(interact_data *parent, const char *key, const char *text);
interact_data *interact_data_add_list(interact_data *parent, const char *key);
interact_data *interact_data_add_map(interact_data *parent, const char *key);
interact_data_type interact_data_get_type(const interact_data *data);
bool interact_data_bool(const interact_data *data);
double interact_data_number(const interact_data *data);
const char *interact_data_text(const interact_data *data);
size_t interact_data_count(const interact_data *list_or_map);
const interact_data *interact_data_at(const interact_data *list_or_map, size_t index);
const char *interact_data_key(const interact_data *member);
int interact_icon_width(const char *picture, int height);
bool interact_icon_draw(const char *picture, uint8_t *out_pixels, int width, int height, int pitch);
]]

local library = {}

---Nil until it has been loaded.
---@type ffi.namespace*
library.C = nil

---The first one that loads serves every client.
---@param path? string
---@return boolean? loaded
---@return string? problem
function library.load(path)
  if not library.C then
    local loaded, result = pcall(ffi.load, path or "libinteract.so.0")
    if not loaded then
      return nil, "cannot load libinteract; install it, or give its path as `library`: " .. result
    end
    library.C = result
  end
  return true
end

return library
