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
  local is_any_down = false
  for i = 1, #directions do
    local direction = directions[i]
    local is_down = interact.get(direction.path)
    interact.set(direction.path, direction.filter(is_down, dt))
    is_any_down = is_any_down or is_down
  end
  if not is_any_down then
    interact.idle()
  end
end
