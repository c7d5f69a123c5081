-- An Xbox pad, for `interactctl emulate`. Each action has the name of the input that it stands for.
local aiming = require "aiming"

-- What pushes the right stick all the way: a turn in degrees a second, a mouse in counts a second.
local FULL_TURN, FULL_MOVE = 180, 2000
local MOUSE_MEMORY = 0.02 -- seconds over which a mouse's counts make a speed
local NOISE = 0.005 -- of a push

local gyro_mode = interact.setting("gyro", "choice", {
  choices = { "off", "aiming", "on" },
  label = "Aim with the gyro",
  help = "Turning the pad pushes the right stick: always, or only while you aim.",
})
interact.setting("gyro_sensitivity", "number", {
  default = 1, min = -100, max = 100, slider = { 0.1, 10 }, step = 0.1, unit = "×", restart = false,
  label = "Sensitivity of the gyro",
  help = "At 1, half a turn a second pushes the stick all the way.",
})
local mouse_aims = interact.setting("mouse_aim", "boolean", {
  label = "Aim with the mouse",
  help = "The speed of the mouse pushes the right stick.",
})
interact.setting("mouse_sensitivity", "number", {
  default = 1, min = -100, max = 100, slider = { 0.1, 10 }, step = 0.1, unit = "×", restart = false,
  label = "Sensitivity of the mouse",
  help = "At 1, 2,000 counts a second push the stick all the way.",
})
interact.setting("game_dead_zone", "number", {
  default = 0, min = 0, max = 0.9, step = 0.01, unit = "%", restart = false,
  label = "Dead zone of the game",
  help = "A push from the gyro or the mouse starts from there, so that small movements count.",
})

local gyro = aiming.gyro()

function startup()
  interact.action("a", "button", { label = "A" })
  interact.action("b", "button", { label = "B" })
  interact.action("x", "button", { label = "X" })
  interact.action("y", "button", { label = "Y" })
  interact.action("dpad/up", "button", { label = "D-pad up" })
  interact.action("dpad/down", "button", { label = "D-pad down" })
  interact.action("dpad/left", "button", { label = "D-pad left" })
  interact.action("dpad/right", "button", { label = "D-pad right" })
  interact.action("shoulder_left", "button", { label = "Left bumper" })
  interact.action("shoulder_right", "button", { label = "Right bumper" })
  interact.action("trigger_left", "axis", { label = "Left trigger" })
  interact.action("trigger_right", "axis", { label = "Right trigger" })
  interact.action("trigger_left/click", "button", { label = "Left trigger, all the way" })
  interact.action("trigger_right/click", "button", { label = "Right trigger, all the way" })
  interact.action("thumbstick_left", "vec2", { label = "Left stick" })
  interact.action("thumbstick_right", "vec2", { label = "Right stick" })
  interact.action("thumbstick_left/click", "button", { label = "Left stick, pressed" })
  interact.action("thumbstick_right/click", "button", { label = "Right stick, pressed" })
  interact.action("select", "button", { label = "View" })
  interact.action("start", "button", { label = "Menu" })
  interact.action("guide", "button", { label = "Guide" })
  interact.action("aim", "button", { label = "Aim with the gyro" })
end

local turn_x, turn_y, move_x, move_y = 0, 0, 0, 0

---@param dt number
---@return number, number
local function gyro_push(dt)
  local x, y, z = interact.get("/dev/spatial/input/gamepad/gyro")
  local right, up = gyro(x, y, z, dt)
  if dt > 0 then
    local scale = interact.setting("gyro_sensitivity") / dt / FULL_TURN
    turn_x, turn_y = right * scale, up * scale
  end
  if gyro_mode == "aiming" and not interact.get("/action/aim") then
    return 0, 0
  end
  return turn_x, turn_y
end

---@param dt number
---@return number, number
local function mouse_push(dt)
  local x, y = interact.get("/dev/mouse/input/relative_move")
  local kept = math.exp(-dt / MOUSE_MEMORY)
  local scale = interact.setting("mouse_sensitivity") / MOUSE_MEMORY / FULL_MOVE
  move_x, move_y = move_x * kept + x * scale, move_y * kept + y * scale
  return move_x, move_y
end

local pushes = {}
if gyro_mode ~= "off" then
  table.insert(pushes, gyro_push)
end
if mouse_aims then
  table.insert(pushes, mouse_push)
end

---@param dt number
local function push_right_stick(dt)
  local x, y = 0, 0
  for _, push in ipairs(pushes) do
    local right, up = push(dt)
    x, y = x + right, y + up
  end
  local length = math.sqrt(x * x + y * y)
  if length > NOISE then
    local game_dead_zone = interact.setting("game_dead_zone")
    local scale = math.min(game_dead_zone + length * (1 - game_dead_zone), 1) / length
    local stick_x, stick_y = interact.get("/action/thumbstick_right")
    interact.set("/action/thumbstick_right", stick_x + x * scale, stick_y + y * scale)
  end
end

-- Without a poll, a pad at rest wakes nobody.
poll = pushes[1] and push_right_stick
