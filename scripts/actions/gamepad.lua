-- An Xbox pad, for `interactctl emulate`. Each action has the name of the input that it stands for.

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

local push_x, push_y = 0, 0

---Works out the push that the speed of the mouse makes, and returns its length.
---@param dt number
---@return number
local function follow_mouse(dt)
  if not interact.setting("mouse_aim") then
    return 0
  end
  local x, y = interact.get("/dev/mouse/input/relative_move")
  local kept = math.exp(-dt / MOUSE_MEMORY)
  local scale = interact.setting("mouse_sensitivity") / MOUSE_MEMORY / FULL_MOVE
  push_x, push_y = push_x * kept + x * scale, push_y * kept + y * scale
  return math.sqrt(push_x * push_x + push_y * push_y)
end

---@param dt number
function poll(dt)
  local length = follow_mouse(dt)
  if length <= NOISE then
    push_x, push_y = 0, 0
    interact.idle()
    return
  end
  local game_dead_zone = interact.setting("game_dead_zone")
  local scale = math.min(game_dead_zone + length * (1 - game_dead_zone), 1) / length
  local x, y = interact.get("/action/thumbstick_right")
  interact.set("/action/thumbstick_right", x + push_x * scale, y + push_y * scale)
end
