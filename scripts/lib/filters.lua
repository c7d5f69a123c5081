-- Filters turn an action's value into another over time. Each constructor returns a function with
-- state of its own: make one for each action, and call it once in every poll, with dt last.
local filters = {}

---@alias ButtonFilter fun(down: boolean, dt: number): boolean

-- Sums of dt are not exact.
local EPSILON = 1e-9

---@param seconds any
local function check_time(seconds)
  if type(seconds) ~= "number" or seconds < 0 then
    error("a filter's time must be a number of seconds", 3)
  end
end

---Scales a time by the player's `timing`, or by a more specific setting such as `hold_timing`.
---The filters do so in each step, so a change of the setting needs no restart.
---@param seconds number
---@param setting? string
---@return number
local function scaled(seconds, setting)
  check_time(seconds)
  return seconds * interact.setting(setting or "timing")
end

filters.scaled = scaled

---On for one step when the button goes down.
---@return ButtonFilter
function filters.press()
  local was = false
  return function(down)
    local pressed = down and not was
    was = down
    return pressed
  end
end

---On once the button has been down for `seconds`, until it is let go.
---@param seconds number
---@return fun(down: boolean, dt: number): boolean, number # and the progress, from 0 to 1
function filters.hold(seconds)
  check_time(seconds)
  local held
  return function(down, dt)
    if not down then
      held = nil
      return false, 0
    end
    held = held and held + dt or 0
    local needed = scaled(seconds, "hold_timing")
    if held + EPSILON >= needed then
      held = math.huge
      return true, 1
    end
    return false, held / needed
  end
end

---On for one step when the button is let go within `seconds` of its press.
---@param seconds number
---@return ButtonFilter
function filters.tap(seconds)
  check_time(seconds)
  local held
  return function(down, dt)
    local was = held and held + dt
    held = down and (was or 0) or nil
    if down or not was or interact.interrupted() then
      return false
    end
    return was <= scaled(seconds) + EPSILON
  end
end

---On while the button is down for the second time within `seconds` of its first press.
---@param seconds number
---@return ButtonFilter
function filters.double_tap(seconds)
  check_time(seconds)
  local press, since, on = filters.press(), math.huge, false
  return function(down, dt)
    since = interact.interrupted() and math.huge or since + dt
    if press(down, dt) then
      on = since <= scaled(seconds) + EPSILON
      since = on and math.huge or 0
    end
    on = on and down
    return on
  end
end

---On for one step at the press, again after `delay`, and then every `interval`, as in a menu.
---@param delay number
---@param interval number
---@return ButtonFilter
function filters.repeating(delay, interval)
  check_time(delay)
  check_time(interval)
  local wait, was_on
  return function(down, dt)
    local on = down and not wait
    if not down then
      wait = nil
    elseif not wait then
      wait = scaled(delay, "repeat_timing")
    else
      wait = wait - dt
      -- Two steps in a row would be one press.
      on = wait <= EPSILON and not was_on
      if on then
        wait = math.max(wait + scaled(interval, "repeat_timing"), 0)
      end
    end
    was_on = on
    return on
  end
end

---Keeps a press alive for `seconds`, so a jump just before landing counts. The second function
---spends it.
---@param seconds number
---@return ButtonFilter, fun()
function filters.buffer(seconds)
  check_time(seconds)
  local press, left = filters.press(), 0
  local function spend()
    left = 0
  end
  return function(down, dt)
    left = interact.interrupted() and 0 or left - dt
    if press(down, dt) then
      left = scaled(seconds) + EPSILON
    end
    return left > 0
  end, spend
end

local DIRECTIONS = {
  "right", "up-right", "up", "up-left", "left", "down-left", "down", "down-right",
}

---Names the eighth of the circle that a stick points into, or "neutral" within half its travel.
---@param x number
---@param y number
---@return string
function filters.direction(x, y)
  if x * x + y * y < 0.25 then
    return "neutral"
  end
  return DIRECTIONS[math.floor(math.atan(y, x) / (math.pi / 4) + 0.5) % 8 + 1]
end

---On for one step when the steps have begun in this order, all within `seconds`. The filter takes
---what is happening now, as a name, or as two for a stick and a button; others may come in between.
---@param steps string[]
---@param seconds number
---@return fun(first: string|false|nil, second: string|false|nil, dt: number?): boolean
function filters.sequence(steps, seconds)
  check_time(seconds)
  -- For each step, when the latest attempt that got this far began.
  local began, time, last_first, last_second = {}, 0, nil, nil

  ---@param name string
  local function advance(name)
    for i = #steps, 1, -1 do
      if steps[i] == name then
        began[i] = i == 1 and time or began[i - 1]
      end
    end
  end

  return function(first, second, dt)
    if not dt then
      second, dt = nil, second
    end
    time = time + dt
    if first and first ~= last_first then
      advance(first)
    end
    if second and second ~= last_second then
      advance(second)
    end
    last_first, last_second = first, second

    local done = began[#steps] and time - began[#steps] <= scaled(seconds) + EPSILON or false
    if done or interact.interrupted() then
      for i = 1, #steps do
        began[i] = false
      end
    end
    return done and not interact.interrupted()
  end
end

---Follows one number or two, closing 63% of the gap in `seconds` at any rate of steps.
---@param seconds number
---@return fun(x: number, y: number, dt: number?): number, number?
function filters.smooth(seconds)
  local value_x, value_y, target_x, target_y = 0, 0, 0, 0

  -- The last bit is skipped, so that a stick that is let go comes to rest.
  local function approach(value, target, dt)
    value = target + (value - target) * (seconds > 0 and math.exp(-dt / seconds) or 0)
    return math.abs(value - target) < 1e-4 and target or value
  end

  return function(x, y, dt)
    local pair = dt ~= nil
    if not pair then
      y, dt = 0, y
    end
    -- The time that has passed belongs to where the input was, not to where it is now.
    value_x, value_y = approach(value_x, target_x, dt), approach(value_y, target_y, dt)
    target_x, target_y = x, y
    if seconds == 0 or interact.interrupted() then
      value_x, value_y = x, y
    end
    if pair then
      return value_x, value_y
    end
    return value_x
  end
end

---Feeds each filter of one value with the result of the one before it.
---@param ... fun(value: any, dt: number): any
---@return fun(value: any, dt: number): any
function filters.chain(...)
  local stages = { ... }
  return function(value, dt)
    for i = 1, #stages do
      value = stages[i](value, dt)
    end
    return value
  end
end

return filters
