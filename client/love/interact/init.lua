-- Interact for LÖVE, through LuaJIT's FFI. This folder may be put anywhere in a game.
local ffi = require "ffi"
local here = (...):gsub("[./]init$", "") .. "."
local Client = require(here .. "client")
local data = require(here .. "data")
local library = require(here .. "library")
local window = require(here .. "window")

local interact = { null = data.null }

---@class interact.Options
---@field app string names the game, as in "org.example.platformer"
---@field name? string the title that players see in lists of games
---@field script? string the text of the action script
---@field bindings? string the text of its default bindings
---@field stock? string a script that comes with the service
---@field script_name? string what errors call the script
---@field bindings_name? string
---@field players? integer 1
---@field assign? "auto"|"join"|"manual"|"spread"
---@field profiles? boolean whether the user's files apply
---@field manual_clock? boolean
---@field change_events? boolean
---@field socket? string
---@field private_daemon? boolean whether to start one if no service runs, as it does
---@field daemon_path? string
---@field timeout? number seconds
---@field library? string the path of libinteract, if it is not installed
---@field window? boolean whether to forward the window's focus, keys and mouse, as it does

local OPTION_TYPES = {
  app = "string", script = "string", bindings = "string", stock = "string", script_name = "string",
  bindings_name = "string", players = "number", assign = "string", profiles = "boolean",
  manual_clock = "boolean", change_events = "boolean", socket = "string", daemon_path = "string",
  private_daemon = "boolean", timeout = "number", library = "string", window = "boolean",
  name = "string",
}
local WITHOUT_SETTER = { app = true, library = true, window = true }
local ASSIGN_MODES = { auto = "INTERACT_ASSIGN_AUTO", join = "INTERACT_ASSIGN_JOIN",
  manual = "INTERACT_ASSIGN_MANUAL", spread = "INTERACT_ASSIGN_SPREAD" }

---@param options interact.Options
---@return string?
local function find_mistake(options)
  for key, value in pairs(options) do
    if not OPTION_TYPES[key] then
      return ('"%s" is not an option of interact.connect'):format(key)
    elseif type(value) ~= OPTION_TYPES[key] then
      return ('the option "%s" must be a %s, not a %s'):format(key, OPTION_TYPES[key], type(value))
    elseif key == "assign" and not ASSIGN_MODES[value] then
      return ('the option "assign" is "auto", "spread", "join" or "manual", not "%s"')
        :format(value)
    end
  end
  if not options.app then
    return 'interact.connect needs the option "app"'
  end
  return nil
end

---Waits. Call it in love.load.
---@param options interact.Options
---@return interact.Client? client
---@return string? message
---@return string? code
function interact.connect(options)
  local mistake = find_mistake(options)
  if mistake then
    error(mistake, 2)
  end
  local loaded, problem = library.load(options.library)
  if not loaded then
    return nil, problem, "system"
  end
  local C = library.C
  local native = ffi.gc(C.interact_options_create(options.app), C.interact_options_destroy)
  for key, value in pairs(options) do
    if key == "assign" then
      value = ASSIGN_MODES[value]
    elseif type(value) == "string" then
      data.check_text(value)
    end
    if not WITHOUT_SETTER[key] then
      C["interact_options_set_" .. key](native, value)
    end
  end
  local client, message, code = Client.connect(native)
  if not client then
    return nil, message, code
  elseif options.window ~= false then
    window.attach(client)
  end
  return client
end

return interact
