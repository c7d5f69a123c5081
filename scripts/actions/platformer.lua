-- A side-on platform game. Its bindings are in config/bindings/platformer.ini.
local filters = require "filters"

local charged = filters.hold(0.5)

function startup()
  interact.action("move", "vec2", { label = "Move" })
  interact.action("jump", "button", { label = "Jump" })
  interact.action("run", "button", { label = "Run" })
  interact.action("attack", "button", { label = "Attack" })
  interact.action("smash", "button", { label = "Smash" })
  interact.action("pause", "button", { label = "Pause" })
end

---Holding attack smashes, and so does whatever a player binds to smash itself.
---@param dt number
function poll(dt)
  local is_attacking = interact.get("/action/attack")
  if charged(is_attacking, dt) then
    interact.set("/action/smash", true)
  end
  if not is_attacking then
    interact.sleep("/action/attack")
  end
end
