-- Ways to turn a camera with a pad. Each filter returns this step's turn in degrees, with right and
-- up positive, so their results add up. Call each once in every poll.
local aiming = {}

local filters = require "filters"

-- A pad counts as lying still once its rates, in radians a second, have stayed this near to one
-- another and this near to zero for this many seconds.
local STILL_SPREAD, LARGEST_DRIFT, STILL_TIME = 0.02, 0.15, 1

---Learns what the gyro reads while the pad lies still, and takes that off.
---@return fun(pitch: number, yaw: number, dt: number): number, number
local function drift_remover()
  local drift_pitch, drift_yaw = 0, 0
  local sum_pitch, sum_yaw, first_pitch, first_yaw, still = 0, 0, 0, 0, 0
  return function(pitch, yaw, dt)
    if math.max(math.abs(pitch - first_pitch), math.abs(yaw - first_yaw)) > STILL_SPREAD
        or math.max(math.abs(pitch), math.abs(yaw)) > LARGEST_DRIFT then
      sum_pitch, sum_yaw, first_pitch, first_yaw, still = 0, 0, pitch, yaw, 0
    end
    sum_pitch, sum_yaw, still = sum_pitch + pitch * dt, sum_yaw + yaw * dt, still + dt
    if still >= STILL_TIME then
      drift_pitch, drift_yaw = sum_pitch / still, sum_yaw / still
      sum_pitch, sum_yaw, still = 0, 0, 0
    end
    return pitch - drift_pitch, yaw - drift_yaw
  end
end

---Turns as the pad does, times `sensitivity`. The filter takes the gyro's three rates.
---@param sensitivity? number
---@return fun(x: number, y: number, z: number, dt: number): number, number
function aiming.gyro(sensitivity)
  local scale = math.deg(sensitivity or 1)
  local remove_drift, last_pitch, last_yaw = drift_remover(), 0, 0
  return function(x, y, _, dt)
    -- The time that has passed belongs to the last reading. A pad that is gone reads all zeros.
    local silent = last_pitch == 0 and last_yaw == 0
    local pitch, yaw = remove_drift(last_pitch, last_yaw, silent and 0 or dt)
    last_pitch, last_yaw = x, y
    if silent then
      return 0, 0
    end
    return -yaw * scale * dt, pitch * scale * dt
  end
end

-- How far out a stick flicks, and how far in it has to come to end that.
local FLICK_OUT, FLICK_IN = 0.9, 0.7

---A push turns to face that way within `seconds`; rolling the stick along its rim turns on.
---@param seconds? number
---@return fun(x: number, y: number, dt: number): number
function aiming.flick_stick(seconds)
  seconds = seconds or 0.1
  local angle, left, speed = nil, 0, 0
  return function(x, y, dt)
    if interact.interrupted() then
      angle, left = nil, 0
    end
    local turn = math.max(math.min(left, speed * dt), -speed * dt)
    left = left - turn

    if math.sqrt(x * x + y * y) < (angle and FLICK_IN or FLICK_OUT) then
      angle = nil
      return turn
    end
    local now = math.deg(math.atan(x, y))
    if angle then
      turn = turn + (now - angle + 180) % 360 - 180
    elseif seconds > 0 then
      left = left + now
      speed = math.abs(left) / filters.scaled(seconds)
    else
      turn = turn + now
    end
    angle = now
    return turn
  end
end

return aiming
