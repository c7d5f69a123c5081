-- Ways to turn a camera with a pad, for a script that needs more than the inputs `gyro` and
-- `flick_right` give. Each filter returns this step's turn in degrees, with right and up positive,
-- so their results add up. Call each once in every poll.
local aiming = {}

---The service's own filters, which `require` hands to this module.
---@class AimingService
---@field gyro fun(): fun(x: number, y: number, z: number, dt: number, ...: number): number, number
---@field flick fun(seconds?: number): fun(x: number, y: number, dt: number): number
---@field signs fun(action: string): number, number # -1 for an axis that the player inverts, else 1
local service = ...

---Turns as the pad does, times `sensitivity`. The filter takes the gyro's three rates.
---@param sensitivity? number
---@param action? string # whose inversion it follows; "look" unless it is given
---@return fun(x: number, y: number, z: number, dt: number): number, number
function aiming.gyro(sensitivity, action)
  local step, scale = service.gyro(), sensitivity or 1
  return function(x, y, z, dt)
    local right, up = step(x, y, z or 0, dt, interact.get("/dev/spatial/input/gamepad/accel"))
    local sign_x, sign_y = service.signs(action or "look")
    return right * scale * sign_x, up * scale * sign_y
  end
end

---A push turns to face that way within `seconds`; rolling the stick along its rim turns on.
---@param seconds? number # the player's `flick_time` unless it is given
---@return fun(x: number, y: number, dt: number): number
function aiming.flick_stick(seconds)
  return service.flick(seconds)
end

return aiming
