-- Sprints by itself once you have pushed fully forward for half a second.
-- Save it as profiles/NAME/user.lua. It works in any game that has "move", and "sprint" or "run".
local filters = require "filters"

if not interact.has_action("move", "vec2") then
  return
end

local pushed_for_a_while = filters.hold(0.5)

---@param dt number
function poll(dt)
  local _, forward = interact.get("/action/move")
  if pushed_for_a_while(forward > 0.9, dt) then
    -- Setting an action that the game lacks does nothing.
    interact.set("/action/sprint", true)
    interact.set("/action/run", true)
  end
end
