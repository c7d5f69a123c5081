-- A first-person game. `look` is in mouse counts, whichever device turns the camera.
local aiming = require "aiming"
local filters = require "filters"

interact.setting("gyro", "choice", {
  choices = { "off", "aiming", "on" }, restart = false,
  label = "Aim with the gyro",
  help = "Turning the pad turns the camera: always, or only while you aim.",
})
interact.setting("gyro_sensitivity", "number", {
  default = 1, min = -100, max = 100, slider = { 0.1, 10 }, step = 0.1, unit = "×", restart = false,
  label = "Sensitivity of the gyro",
  help = "At 1, the camera turns as far as the pad does.",
})
interact.setting("counts_per_degree", "number", {
  default = 10, min = 0.001, max = 100000, slider = { 1, 100 }, step = 0.5, restart = false,
  label = "Mouse counts in a degree",
  help = "How far a mouse moves to turn the game's camera by one degree.",
})

local gyro = aiming.gyro()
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

---@return number # what the pad's turning is multiplied by just now
local function gyro_factor()
  local mode = interact.setting("gyro")
  if mode == "off" or (mode == "aiming" and not interact.get("/action/aim")) then
    return 0
  end
  return interact.setting("gyro_sensitivity")
end

---@param dt number
function poll(dt)
  local x, y, z = interact.get("/dev/spatial/input/gamepad/gyro")
  local right, up = gyro(x, y, z, dt)
  local factor = gyro_factor()
  x, y = interact.get("/action/flick")
  right, up = right * factor + flick(x, y, dt), up * factor

  local counts_per_degree = interact.setting("counts_per_degree")
  x, y = interact.get("/action/look")
  interact.set("/action/look", x + right * counts_per_degree, y + up * counts_per_degree)
  interact.set("/action/use_progress", select(2, use_held(interact.get("/action/use"), dt)))
end
