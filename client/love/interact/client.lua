-- A game's connection to Interact, as a Lua object. Players count from 1. A name is an action's,
-- or a whole path such as "/active-dev".
local ffi = require "ffi"
local here = (...):gsub("client$", "")
local data = require(here .. "data")
local library = require(here .. "library")
local pictures = require(here .. "pictures")
local window = require(here .. "window")

---@class interact.Client
---@field package handle ffi.cdata*
---@field package paths table<string, integer>
---@field package connected boolean
local Client = {}
Client.__index = Client

---@class interact.Event
---@field event string such as "device.added"; the other fields are the protocol's
---@field player? integer
---@field t? number
---@field [string] any

-- The metatable of a client that has been closed. Closing it again does nothing.
local Closed = { __index = function(_, key)
  if key ~= "close" then
    error("this Interact client is closed", 2)
  end
  return function() end
end }

---Runs a function of the library that ends in `out_error`.
---@return any result
---@return string? message
---@return string? code
local function try(action, ...)
  local C, out, count = library.C, ffi.new("interact_error *[1]"), select("#", ...)
  local arguments = { ... }
  arguments[count + 1] = out
  local result = action(unpack(arguments, 1, count + 1))
  if out[0] == nil then
    return result
  end
  local message = ffi.string(C.interact_error_message(out[0]))
  local code = ffi.string(C.interact_error_code(out[0]))
  C.interact_error_destroy(out[0])
  return nil, message, code
end

---@package
---@param options ffi.cdata*
---@return interact.Client? client
---@return string? message
---@return string? code
function Client.connect(options)
  local handle, message, code = try(library.C.interact_connect, options)
  if not handle then
    return nil, message, code
  end
  ffi.gc(handle, library.C.interact_disconnect)
  local client = setmetatable({ handle = handle, paths = {}, connected = true }, Client)
  return client
end

---Also done when the game ends.
function Client:close()
  window.detach(self)
  library.C.interact_disconnect(ffi.gc(self.handle, nil))
  self.handle = nil
  setmetatable(self, Closed)
end

---Call it once a frame. It never waits, and returns false while there is no daemon.
---@return boolean
function Client:poll()
  self.connected = library.C.interact_poll(self.handle)
  return self.connected
end

---Iterates over the events of the last poll.
---@return fun(): interact.Event?
function Client:events()
  return function()
    local event = library.C.interact_next_event(self.handle)
    if event == nil then
      return nil
    end
    return data.decode(library.C.interact_event_data(event))
  end
end

---@param self interact.Client
---@param name string
---@return integer
local function find(self, name)
  if type(name) ~= "string" then
    error("give a player's number and then a name, as in input:held(1, \"jump\")", 4)
  end
  local path = name
  if name:sub(1, 1) ~= "/" then
    path = "/action/" .. name
  end
  local found = library.C.interact_find(self.handle, path)
  if found ~= 0 then
    self.paths[name] = found
  elseif self.connected then
    local _, message, code = self:call("path.describe", { path = path })
    if code == "not_found" or code == "invalid" then
      error(message, 4)
    end
  end
  return found
end

---@param self interact.Client
---@param getter string
---@param player integer
---@param name string
local function get(self, getter, player, name)
  return library.C[getter](self.handle, player, self.paths[name] or find(self, name))
end

---@param player integer
---@param name string
---@return boolean
function Client:held(player, name)
  return (get(self, "interact_held", player, name))
end

---Whether it went down between the last two polls, and how often.
---@param player integer
---@param name string
---@return boolean, integer
function Client:pressed(player, name)
  local count = get(self, "interact_pressed", player, name)
  return count > 0, count
end

---@param player integer
---@param name string
---@return boolean, integer
function Client:released(player, name)
  local count = get(self, "interact_released", player, name)
  return count > 0, count
end

---An axis, or a delta summed between the last two polls.
---@param player integer
---@param name string
---@return number
function Client:axis(player, name)
  return (get(self, "interact_get_axis", player, name))
end

---A vec2 or a delta2. Up is positive, unlike on LÖVE's screen.
---@param player integer
---@param name string
---@return number x, number y
function Client:vec2(player, name)
  local value = get(self, "interact_get_vec2", player, name)
  return value.x, value.y
end

---@param player integer
---@param name string
---@return number x, number y, number z
function Client:vec3(player, name)
  local value = get(self, "interact_get_vec3", player, name)
  return value.x, value.y, value.z
end

---Returns nothing while it is not tracked.
---@param player integer
---@param name string
---@return number? x, number? y, number? z, number? qx, number? qy, number? qz, number? qw
function Client:pose(player, name)
  local pose = get(self, "interact_get_pose", player, name)
  if pose.tracked then
    return pose.position.x, pose.position.y, pose.position.z,
      pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.rotation[3]
  end
end

---@param player integer
---@param name string
---@return integer
function Client:integer(player, name)
  return tonumber(get(self, "interact_get_integer", player, name)) --[[@as integer]]
end

---Such as "jump/prompt". All but actions are there from the poll after they were first asked for.
---@param player integer
---@param name string
---@return string
function Client:text(player, name)
  return ffi.string(get(self, "interact_get_text", player, name))
end

---What to press for an action or an input, as an image to draw. It is cheap to ask every frame.
---@param player integer
---@param name string such as "jump" or "move.up"
---@param height number
---@return interact.Image
function Client:picture(player, name, height)
  local picture = ffi.string(get(self, "interact_get_text", player, name .. "/picture"))
  return (pictures.image(picture, height))
end

---Calls any method of the protocol, and waits. One that has no result gives true.
---@param method string
---@param parameters? table<string, any>
---@return any result nil on failure
---@return string? message
---@return string? code
function Client:call(method, parameters)
  local C, out = library.C, ffi.new("interact_data *[1]")
  local map = data.encode(parameters)
  local done, message, code = try(C.interact_call, self.handle, method, map, out)
  if not done then
    return nil, message, code
  end
  local result = data.decode(out[0])
  C.interact_data_destroy(out[0])
  if result == nil then
    return true
  end
  return result
end

---Calls without waiting. A refusal is a "call.failed" event.
---@param method string
---@param parameters? table<string, any>
---@return boolean sent
function Client:notify(method, parameters)
  return library.C.interact_notify(self.handle, method, data.encode(parameters))
end

---Calls without waiting. An event called "reply" brings this `id`, and `result` or `error`.
---@param method string
---@param parameters? table<string, any>
---@return integer? id
function Client:send(method, parameters)
  local id = library.C.interact_send(self.handle, method, data.encode(parameters))
  if id == 0 then
    return nil
  end
  return id
end

---Replaces the script, the default bindings or both, and waits.
---@param script? string
---@param bindings? string
---@return true? done
---@return string? message
---@return string? code
function Client:reload(script, bindings)
  return try(library.C.interact_reload, self.handle, script and data.check_text(script),
    bindings and data.check_text(bindings))
end

---@param focused boolean
function Client:set_focus(focused)
  library.C.interact_set_focus(self.handle, focused)
end

---@param player integer 0 for all
---@param set string
---@param on boolean
function Client:switch_set(player, set, on)
  library.C.interact_switch_set(self.handle, player, set, on)
end

---@param player integer
---@param effect string|table<string, any> a pattern's name, or the parameters of an effect
function Client:haptic(player, effect)
  if type(effect) == "string" then
    effect = { pattern = effect }
  end
  local parameters = { player = player }
  for key, value in pairs(effect) do
    parameters[key] = value
  end
  self:notify("haptic.play", parameters)
end

---@param player? integer all of them unless given
function Client:stop_haptic(player)
  library.C.interact_haptic_stop(self.handle, player or 0)
end

return Client
