-- Forwards the window's focus, and its keys, mouse and cursor as fallbacks: each of those is heard
-- only while no backend of the service supplies its class. The game's own callbacks still run.
local ffi = require "ffi"
local keys = require((...):gsub("window$", "keys"))

ffi.cdef "const char *SDL_GetCurrentVideoDriver(void);"

local window = {}

local BUTTONS = { "button/left", "button/right", "button/middle", "button/back", "button/forward" }
for number = #BUTTONS + 1, 16 do
  BUTTONS[number] = "button/" .. number
end

---@param client interact.Client
---@param class string
---@param input? string
---@param value any
local function report(client, class, input, value)
  if input then
    client:notify("device.set", { device = "window-" .. class, values = { [input] = value } })
  end
end

---@param place number
---@param size number
---@return number
local function fraction_of(place, size)
  return math.min(math.max(place / size, 0), 1)
end

---@type table<string, fun(client: interact.Client, ...)>
local forwarders = {
  keypressed = function(client, _, scancode, is_repeat)
    if not is_repeat then
      report(client, "keyboard", keys[scancode], true)
    end
  end,
  keyreleased = function(client, _, scancode) report(client, "keyboard", keys[scancode], false) end,
  mousepressed = function(client, _, _, button) report(client, "mouse", BUTTONS[button], true) end,
  mousereleased = function(client, _, _, button)
    report(client, "mouse", BUTTONS[button], false)
  end,
  mousemoved = function(client, x, y, dx, dy)
    local width, height = love.graphics.getDimensions()
    report(client, "mouse", "relative_move", { dx, -dy })
    report(client, "cursor", "mouse", { fraction_of(x, width), fraction_of(y, height) })
  end,
  wheelmoved = function(client, x, y) report(client, "mouse", "scroll", { x, y }) end,
  mousefocus = function(client, inside) report(client, "cursor", "mouse/active", inside) end,
  focus = function(client, focused)
    client:notify("session.focus", { focused = focused, window = true })
  end,
}

---@type table<interact.Client, true>?
local attached

local function hook_handlers()
  attached = {}
  for name, forward in pairs(forwarders) do
    local handler = love.handlers[name]
    love.handlers[name] = function(...)
      for client in pairs(attached) do
        forward(client, ...)
      end
      return handler(...)
    end
  end
end

---Does nothing without a window.
---@param client interact.Client
function window.attach(client)
  if not (love and love.window and love.graphics) then
    return
  elseif not attached then
    hook_handlers()
  end
  attached[client] = true
  local wayland = ffi.string(ffi.C.SDL_GetCurrentVideoDriver()) == "wayland"
  for _, class in ipairs { "keyboard", "mouse", "cursor" } do
    client:notify("device.add", { device = "window-" .. class, class = class,
      name = "Window " .. class, fallback = true, wayland = wayland })
  end
  client:set_focus(love.window.hasFocus())
  report(client, "cursor", "mouse/active", love.window.hasMouseFocus())
end

---@param client interact.Client
function window.detach(client)
  if attached then
    attached[client] = nil
  end
end

return window
