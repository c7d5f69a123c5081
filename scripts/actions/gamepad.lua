-- The virtual devices through which the service plays a game: an Xbox pad, a keyboard and a mouse.
-- Each action has the name of the input that it stands for.

local FULL_MOVE = 2000 -- the counts a second with which a mouse pushes the stick all the way
local MOUSE_MEMORY = 0.02 -- seconds over which a mouse's counts make a speed
local NOISE = 0.005 -- of a push

interact.setting("mouse_aim", "boolean", {
  restart = false,
  label = "Aim with the mouse",
  help = "The speed of the mouse pushes the right stick.",
})
interact.setting("mouse_sensitivity", "number", {
  default = 1, min = -100, max = 100, slider = { 0.1, 10 }, step = 0.1, unit = "×", restart = false,
  label = "Sensitivity of the mouse",
  help = "At 1, 2,000 counts a second push the stick all the way.",
})

---@param name string
---@param value_type string
---@param label string
local function pad(name, value_type, label)
  interact.action(name, value_type, { label = label, virtual = true })
end

---@param class string
local function every_input_of(class)
  local names, types = interact.inputs(class)
  local options = { virtual = true }
  for i, name in ipairs(names) do
    interact.action(class .. "/" .. name, types[i], options)
  end
end

function startup()
  pad("a", "button", "A")
  pad("b", "button", "B")
  pad("x", "button", "X")
  pad("y", "button", "Y")
  pad("dpad/up", "button", "D-pad up")
  pad("dpad/down", "button", "D-pad down")
  pad("dpad/left", "button", "D-pad left")
  pad("dpad/right", "button", "D-pad right")
  pad("shoulder_left", "button", "Left bumper")
  pad("shoulder_right", "button", "Right bumper")
  pad("trigger_left", "axis", "Left trigger")
  pad("trigger_right", "axis", "Right trigger")
  pad("trigger_left/click", "button", "Left trigger, all the way")
  pad("trigger_right/click", "button", "Right trigger, all the way")
  pad("thumbstick_left", "vec2", "Left stick")
  pad("thumbstick_right", "vec2", "Right stick")
  pad("thumbstick_left/click", "button", "Left stick, pressed")
  pad("thumbstick_right/click", "button", "Right stick, pressed")
  pad("select", "button", "View")
  pad("start", "button", "Menu")
  pad("guide", "button", "Guide")
  interact.action("aim", "button", { label = "Aim with the gyro" })
  every_input_of("mouse")
  every_input_of("keyboard")
end

local push_x, push_y = 0, 0

---Works out the push that the speed of the mouse makes, and returns its length.
---@param dt number
---@return number
local function follow_mouse(dt)
  local x, y = interact.get("/dev/mouse/input/relative_move")
  local kept = math.exp(-dt / MOUSE_MEMORY)
  local scale = interact.setting("mouse_sensitivity") / MOUSE_MEMORY / FULL_MOVE
  push_x, push_y = push_x * kept + x * scale, push_y * kept + y * scale
  return math.sqrt(push_x * push_x + push_y * push_y)
end

---Returns the push that the game takes from a stick. The gyro's includes the dead zone already.
---@param x number
---@param y number
---@param dead_zone number
---@return number, number
local function past_dead_zone(x, y, dead_zone)
  local length = math.sqrt(x * x + y * y)
  if length <= dead_zone then
    return 0, 0
  end
  local scale = (length - dead_zone) / (1 - dead_zone) / length
  return x * scale, y * scale
end

---Returns where a stick has to be for the game to take that push.
---@param x number
---@param y number
---@param dead_zone number
---@return number, number
local function with_dead_zone(x, y, dead_zone)
  local length = math.sqrt(x * x + y * y)
  if length <= NOISE then
    return 0, 0
  end
  local scale = math.min(dead_zone + length * (1 - dead_zone), 1) / length
  return x * scale, y * scale
end

---@param dt number
function poll(dt)
  if not interact.setting("mouse_aim") then
    push_x, push_y = 0, 0
    interact.sleep()
    return
  end
  local length = follow_mouse(dt)
  if length <= NOISE then
    push_x, push_y = 0, 0
    interact.idle()
    return
  end
  local dead_zone = interact.setting("game_dead_zone")
  local x, y = interact.get("/action/thumbstick_right")
  x, y = past_dead_zone(x, y, dead_zone)
  local scale = math.min(length, 1) / length
  x, y = with_dead_zone(x + push_x * scale, y + push_y * scale, dead_zone)
  interact.set("/action/thumbstick_right", x, y)
end
