-- Slows the camera while you aim, for finer control.
-- Save it as profiles/NAME/user.lua. It works in any game that has "aim" and "look".
local SPEED = 0.4

if not (interact.has_action("aim", "button") and interact.has_action("look", "delta2")) then
  return
end

function poll()
  if interact.get("/action/aim") then
    local right, up = interact.get("/action/look")
    interact.set("/action/look", right * SPEED, up * SPEED)
  end
end
