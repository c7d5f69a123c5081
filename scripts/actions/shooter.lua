-- A first-person game. `look` is in mouse counts, whichever device turns the camera.
-- Settings: gyro (off, aiming, on), gyro_sensitivity, counts_per_degree.
local aiming = require "aiming"
local filters = require "filters"

local settings = interact.user.settings
local counts_per_degree = tonumber(settings.counts_per_degree) or 10
local gyro = aiming.gyro(tonumber(settings.gyro_sensitivity) or 1)
local flick = aiming.flick_stick()
local use_held = filters.hold(0.4)

function startup()
  interact.action("move", "vec2", { label = "Move" })
  interact.action("look", "delta2", { label = "Look" })
  interact.action("flick", "vec2", { label = "Flick stick" })
  interact.action("fire", "button", { label = "Fire" })
  interact.action("aim", "button", { label = "Aim" })
  interact.action("jump", "button", { label = "Jump" })
  interact.action("crouch", "button", { label = "Crouch" })
  interact.action("sprint", "button", { label = "Sprint" })
  interact.action("reload", "button", { label = "Reload" })
  interact.action("use", "button", { label = "Use" })
  interact.action("use_progress", "axis", { label = "Use, held" })
  interact.action("next_weapon", "button", { label = "Next weapon" })
  interact.action("previous_weapon", "button", { label = "Previous weapon" })
  interact.action("pause", "button", { label = "Pause" })
end

---@param dt number
function poll(dt)
  local x, y, z = interact.get("/dev/spatial/input/gamepad/gyro")
  local right, up = gyro(x, y, z, dt)
  if settings.gyro ~= true and not (settings.gyro == "aiming" and interact.get("/action/aim")) then
    right, up = 0, 0
  end
  x, y = interact.get("/action/flick")
  right = right + flick(x, y, dt)

  x, y = interact.get("/action/look")
  interact.set("/action/look", x + right * counts_per_degree, y + up * counts_per_degree)
  interact.set("/action/use_progress", select(2, use_held(interact.get("/action/use"), dt)))
end
