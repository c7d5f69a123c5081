-- Turns Lua's tables into interact_data, and back.
local ffi = require "ffi"
local library = require((...):gsub("data$", "library"))

local data = {}

---Stands for null among parameters, where nil would leave the key out.
data.null = setmetatable({}, { __tostring = function() return "null" end })

local MAX_NESTING = 16

---Returns the text. Raises an error if it has a NUL, at which C would cut it short.
---@param text string
---@return string
function data.check_text(text)
  if text:find("\0", 1, true) then
    error("a text cannot hold a NUL byte", 0)
  end
  return text
end

---@param parent ffi.cdata*
---@param members table
---@param depth integer
local function add_members(parent, members, depth)
  local C = library.C
  local function add(key, value)
    local kind = type(value)
    if value == data.null then
      C.interact_data_add_null(parent, key)
    elseif kind == "boolean" then
      C.interact_data_add_bool(parent, key, value)
    elseif kind == "number" and value % 1 == 0 and math.abs(value) <= 2 ^ 53 then
      C.interact_data_add_integer(parent, key, value)
    elseif kind == "number" then
      C.interact_data_add_number(parent, key, value)
    elseif kind == "string" then
      C.interact_data_add_text(parent, key, data.check_text(value))
    elseif kind ~= "table" then
      error(("a %s cannot be a parameter"):format(kind), 0)
    elseif depth == MAX_NESTING then
      error(("parameters nest deeper than the limit of %d"):format(MAX_NESTING), 0)
    elseif #value > 0 or next(value) == nil then
      add_members(C.interact_data_add_list(parent, key), value, depth + 1)
    else
      add_members(C.interact_data_add_map(parent, key), value, depth + 1)
    end
  end

  local length = 0 -- the parameters themselves are always a map
  if depth > 1 then
    length = #members
  end
  for key, value in pairs(members) do
    if length == 0 and type(key) == "string" then
      add(data.check_text(key), value)
    elseif type(key) ~= "number" or key < 1 or key > length then
      error(("the key %s fits neither a list nor a map"):format(tostring(key)), 0)
    end
  end
  for index = 1, length do
    add(nil, members[index])
  end
end

---An empty table inside is a list. The result is destroyed when it is collected.
---@param parameters? table<string, any>
---@return ffi.cdata*
function data.encode(parameters)
  local map = ffi.gc(library.C.interact_data_create(), library.C.interact_data_destroy)
  add_members(map, parameters or {}, 1)
  return map
end

---Null becomes nil.
---@param value ffi.cdata*
---@return any
function data.decode(value)
  local C = library.C
  local kind = C.interact_data_get_type(value)
  if kind == C.INTERACT_DATA_BOOL then
    return C.interact_data_bool(value)
  elseif kind == C.INTERACT_DATA_INTEGER or kind == C.INTERACT_DATA_NUMBER then
    return C.interact_data_number(value)
  elseif kind == C.INTERACT_DATA_TEXT then
    return ffi.string(C.interact_data_text(value))
  elseif kind == C.INTERACT_DATA_NULL then
    return nil
  end
  local members = {}
  for index = 1, tonumber(C.interact_data_count(value)) do
    local member = C.interact_data_at(value, index - 1)
    if kind == C.INTERACT_DATA_MAP then
      members[ffi.string(C.interact_data_key(member))] = data.decode(member)
    else
      members[index] = data.decode(member)
    end
  end
  return members
end

return data
