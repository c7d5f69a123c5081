-- Two hands that point, grab, teleport and walk, as controllers or bare.
local sides = { "left", "right" }
local main = interact.setting("handedness", "choice", {
  choices = { "right", "left" },
  label = "Main hand",
  help = "Its stick teleports and turns. The other hand's walks.",
})
local other = main == "left" and "right" or "left"

local aim = interact.setting("aim", "choice", {
  choices = { "hands", "eyes" },
  label = "Point with",
  help = "With the eyes, you look at a thing and pinch. Your hand then moves it.",
})

--- A stick that works what a ray holds, or scrolls a panel, moves nobody.
---@param side string
---@param action string
---@return fun()
local function guard(side, action)
  local in_use, stick = "/interactor/" .. side .. "/uses_stick", "/action/hold_" .. side
  return function()
    local x, y = interact.get(stick)
    if interact.get(in_use) and (x ~= 0 or y ~= 0) then
      interact.set(action, 0, 0)
    end
  end
end

local guard_walk = guard(other, "/action/walk_" .. other)
local guard_turn = guard(main, "/action/turn_" .. main)

function startup()
  for _, side in ipairs(sides) do
    local hand = " (" .. side .. " hand)"
    interact.action("select_" .. side, "button", { label = "Select" .. hand })
    interact.action("grab_" .. side, "button", { label = "Grab" .. hand })
    interact.action("activate_" .. side, "button", { label = "Activate" .. hand })
    interact.action("hold_" .. side, "vec2", { label = "Move, rotate and scroll" .. hand })
    interact.action("grasp_" .. side, "axis", { label = "Close" .. hand })
    interact.action("next_grasp_" .. side, "button", { label = "Next grasp" .. hand })
    interact.action("previous_grasp_" .. side, "button", { label = "Previous grasp" .. hand })
    local set = "locomotion"
    interact.action("teleport_" .. side, "button", { label = "Teleport" .. hand, set = set })
    interact.action("walk_" .. side, "vec2", { label = "Walk" .. hand, set = set })
    interact.action("turn_" .. side, "axis", { label = "Turn" .. hand, set = set })
    interact.interactor(side, {
      pose = "/dev/spatial/input/" .. (aim == "eyes" and "gaze" or side .. "/aim"),
      hand = side,
      select = "select_" .. side,
      grab = "grab_" .. side,
      activate = "activate_" .. side,
      move = "hold_" .. side,
      rotate = "hold_" .. side,
      teleport = side == main and "teleport_" .. side,
    })
  end
  interact.action("recenter", "button", { label = "Recentre" })
  interact.action("menu", "button", { label = "Menu" })
  interact.locomotion { walk = "walk_" .. other, turn = "turn_" .. main, recenter = "recenter" }
end

function poll()
  guard_walk()
  guard_turn()
end
