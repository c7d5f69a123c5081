-- A click of the left stick keeps the throttle where it is, until you brake or click again.
-- Save it as profiles/NAME/apps/APP.lua, for a driving game that has "throttle" and "brake".
local filters = require "filters"

local clicked = filters.press()
local kept = 0

---@param dt number
function poll(dt)
  local throttle = interact.get("/action/throttle")
  if clicked(interact.get("/dev/gamepad/input/thumbstick_left/click"), dt) then
    kept = kept == 0 and throttle or 0
    interact.haptic { pattern = "click" }
  end
  if interact.get("/action/brake") > 0.1 or interact.interrupted() then
    kept = 0
  end
  interact.set("/action/throttle", math.max(throttle, kept))
end
