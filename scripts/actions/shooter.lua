-- A first-person game. `look` is in mouse counts, whichever device turns the camera.
local aiming = require "aiming"
local filters = require "filters"

local flick = aiming.flick_stick()
local is_flicking = false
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
  local x, y = interact.get("/action/flick")
  local degrees = flick(x, y, dt)
  -- A flick goes on turning after the stick is let go.
  is_flicking = x ~= 0 or y ~= 0 or degrees ~= 0 or (is_flicking and dt == 0)
  if degrees ~= 0 then
    x, y = interact.get("/action/look")
    interact.set("/action/look", x + degrees * interact.setting("counts_per_degree"), y)
  end
  local is_using = interact.get("/action/use")
  local _, progress = use_held(is_using, dt)
  interact.set("/action/use_progress", progress)
  if not is_flicking and not is_using then
    interact.sleep("/action/flick", "/action/use", "/action/use_progress")
  end
end
