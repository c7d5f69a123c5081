local filters = require "filters"
local twice = filters.double_tap(0.3)

function startup()
  interact.action("dash", "button", { label = "Dash" })
end

-- Two quick presses of "run", which is in the InputMap, are a dash.
function poll(dt)
  local is_running = interact.get("/action/run") > 0.5
  interact.set("/action/dash", twice(is_running, dt) or interact.get("/action/dash"))
end
