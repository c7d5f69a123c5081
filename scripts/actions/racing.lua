-- A driving game.
local filters = require "filters"

local ease = filters.smooth(interact.setting("key_steering", "number", {
  default = 0.12, min = 0, max = 10, slider = { 0, 0.5 }, step = 0.01, unit = "s",
  label = "Ease of steering by keys",
  help = "The seconds over which keys turn the wheel.",
}))

local lever = { [-1] = "/dev/wheel/input/gear/reverse" }
for gear = 1, 8 do
  lever[gear] = "/dev/wheel/input/gear/" .. gear
end

function startup()
  interact.action("steer", "axis", { label = "Steer" })
  interact.action("throttle", "axis", { label = "Accelerate" })
  interact.action("brake", "axis", { label = "Brake" })
  interact.action("clutch", "axis", { label = "Clutch" })
  interact.action("handbrake", "button", { label = "Handbrake" })
  interact.action("shift_up", "button", { label = "Shift up" })
  interact.action("shift_down", "button", { label = "Shift down" })
  interact.action("gear", "integer", { label = "Gear lever" }) -- 0 in neutral, -1 in reverse
  interact.action("look_back", "button", { label = "Look back" })
  interact.action("pause", "button", { label = "Pause" })
end

---A key is all or nothing, so it is eased. A stick or a wheel is not delayed.
---@param dt number
function poll(dt)
  local steer = interact.get("/action/steer")
  local eased = ease(steer, dt)
  if eased == steer then
    interact.idle()
  end
  if interact.get("/active-dev") == "keyboard" then
    interact.set("/action/steer", eased)
  end

  local gear = 0
  for index = -1, #lever do
    if lever[index] and interact.get(lever[index]) then
      gear = index
    end
  end
  interact.set("/action/gear", gear)
end
