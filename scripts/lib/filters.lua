-- Filters turn an action's value into another over time. Each constructor returns a function with
-- state of its own: make one for each action, and call it once in every poll.
local filters = {}

-- Sums of dt are not exact.
local EPSILON = 1e-9

---On once the button has been down for `seconds`, until it is let go.
---@param seconds number
---@return fun(down: boolean, dt: number): boolean, number # and the progress, from 0 to 1
function filters.hold(seconds)
  local held
  return function(down, dt)
    if not down then
      held = nil
      return false, 0
    end
    held = held and held + dt or 0
    if held + EPSILON >= seconds then
      return true, 1
    end
    return false, held / seconds
  end
end

---On for one step when the button is let go within `seconds` of its press.
---@param seconds number
---@return fun(down: boolean, dt: number): boolean
function filters.tap(seconds)
  local held
  return function(down, dt)
    local was = held and held + dt
    held = down and (was or 0) or nil
    return not down and was ~= nil and was <= seconds + EPSILON and not interact.interrupted()
  end
end

return filters
