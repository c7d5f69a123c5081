-- Menus. The four directions repeat while they are held.
local filters = require "filters"

---@type { path: string, filter: ButtonFilter }[]
local directions = {}

function startup()
  for i, label in ipairs({ "Up", "Down", "Left", "Right" }) do
    directions[i] = {
      path = interact.action(label:lower(), "button", { label = label }),
      filter = filters.repeating(0.4, 0.1),
    }
  end
  interact.action("accept", "button", { label = "Accept" })
  interact.action("back", "button", { label = "Back" })
  interact.action("next_tab", "button", { label = "Next tab" })
  interact.action("previous_tab", "button", { label = "Previous tab" })
  interact.action("scroll", "delta", { label = "Scroll" })
  interact.action("point", "vec2", { label = "Point" })
  interact.action("click", "button", { label = "Click" })
end

---@param dt number
function poll(dt)
  for i = 1, #directions do
    local direction = directions[i]
    interact.set(direction.path, direction.filter(interact.get(direction.path), dt))
  end
end
