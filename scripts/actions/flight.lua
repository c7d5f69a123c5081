-- An aircraft. Pitch is positive with the nose going up.

-- Seconds that a key takes from idle to full power.
local THROTTLE_TRAVEL = 2

-- How far a lever has to move to take over from the keys.
local LEVER_NOISE = 0.02

local power, lever_was, nudge_was = 0, 0, 0

function startup()
  interact.action("pitch", "axis", { label = "Pitch" })
  interact.action("roll", "axis", { label = "Roll" })
  interact.action("yaw", "axis", { label = "Yaw" })
  interact.action("throttle", "axis", { label = "Throttle lever" })
  interact.action("throttle_nudge", "axis", { label = "Throttle up and down" })
  interact.action("look", "vec2", { label = "Look" })
  interact.action("fire", "button", { label = "Fire" })
  interact.action("gear", "button", { label = "Landing gear" })
  interact.action("brake", "button", { label = "Brake" })
  interact.action("pause", "button", { label = "Pause" })
end

---The throttle stays where it is put: by a lever, or by nudging it with keys or buttons.
---@param dt number
function poll(dt)
  local lever = interact.get("/action/throttle")
  if power == lever_was or math.abs(lever - lever_was) > LEVER_NOISE then
    power, lever_was = lever, lever
  end
  power = math.min(math.max(power + nudge_was * dt / THROTTLE_TRAVEL, 0), 1)
  nudge_was = interact.get("/action/throttle_nudge")
  interact.set("/action/throttle", power)
  if nudge_was == 0 then
    interact.idle()
  end
end
