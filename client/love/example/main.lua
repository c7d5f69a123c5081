-- Two players push each other out of a ring. The game knows actions, never keys or buttons: those
-- are in actions.lua and bindings.ini.
local interact = require "interact"

local CENTRE_X, CENTRE_Y, RING, RADIUS = 400, 245, 185, 22 -- pixels
local PUSH, DASH, FRICTION = 700, 900, 3
local COLORS = { { 240, 96, 88 }, { 88, 184, 255 } }

---@class Wrestler
---@field x number
---@field y number
---@field speed_x number
---@field speed_y number
---@field charge number
---@field falls integer

---@type interact.Client
local input
---@type table<integer, Wrestler>
local wrestlers = {}

---@param player integer
---@param falls integer
local function enter(player, falls)
  wrestlers[player] = { x = CENTRE_X + (player == 1 and -100 or 100), y = CENTRE_Y,
    speed_x = 0, speed_y = 0, charge = 0, falls = falls }
end

function love.load()
  input = assert(interact.connect {
    app = "org.example.sumo",
    script = love.filesystem.read("actions.lua"),
    bindings = love.filesystem.read("bindings.ini"),
    players = #COLORS,
    assign = "join",
  })
end

---@param player integer
---@param wrestler Wrestler
---@param dt number
local function move(player, wrestler, dt)
  local x, y = input:vec2(player, "move")
  local push = PUSH * dt
  if input:released(player, "dash") then
    push = push + DASH * wrestler.charge
  end
  local kept = math.exp(-FRICTION * dt)
  wrestler.charge = input:axis(player, "charge")
  wrestler.speed_x = wrestler.speed_x * kept + x * push
  wrestler.speed_y = wrestler.speed_y * kept - y * push
  wrestler.x, wrestler.y = wrestler.x + wrestler.speed_x * dt, wrestler.y + wrestler.speed_y * dt
  if (wrestler.x - CENTRE_X) ^ 2 + (wrestler.y - CENTRE_Y) ^ 2 > RING ^ 2 then
    input:haptic(player, "failure")
    enter(player, wrestler.falls + 1)
  end
end

---@param a Wrestler
---@param b Wrestler
local function collide(a, b)
  local x, y = b.x - a.x, b.y - a.y
  local closing = (a.speed_x - b.speed_x) * x + (a.speed_y - b.speed_y) * y
  if x * x + y * y < (2 * RADIUS) ^ 2 and closing > 0 then
    local share = closing / (x * x + y * y)
    a.speed_x, a.speed_y = a.speed_x - share * x, a.speed_y - share * y
    b.speed_x, b.speed_y = b.speed_x + share * x, b.speed_y + share * y
    input:haptic(1, "bump")
    input:haptic(2, "bump")
  end
end

---@param dt number
function love.update(dt)
  input:poll()
  for event in input:events() do
    if event.event == "player.joined" then
      enter(event.player, 0)
    elseif event.event == "player.left" then
      wrestlers[event.player] = nil
    end
  end
  for player, wrestler in pairs(wrestlers) do
    move(player, wrestler, math.min(dt, 0.05))
  end
  if wrestlers[1] and wrestlers[2] then
    collide(wrestlers[1], wrestlers[2])
  end
end

---@param player integer
---@param action string
---@param does string
---@param x number
---@param y number
local function draw_hint(player, action, does, x, y)
  local image = input:picture(player, action, 24)
  love.graphics.draw(image, x, y)
  love.graphics.print(does, x + image:getWidth() + 6, y + 5)
end

function love.draw()
  love.graphics.clear(love.math.colorFromBytes(24, 28, 44))
  love.graphics.setColor(love.math.colorFromBytes(96, 108, 136))
  love.graphics.circle("fill", CENTRE_X, CENTRE_Y, RING)
  for player, color in ipairs(COLORS) do
    local wrestler, x = wrestlers[player], player == 1 and 16 or 590
    if wrestler then
      love.graphics.setColor(love.math.colorFromBytes(color))
      love.graphics.circle("fill", wrestler.x, wrestler.y, RADIUS * (1 + wrestler.charge / 3))
      love.graphics.setColor(1, 1, 1)
      love.graphics.print(("Player %d   Falls: %d"):format(player, wrestler.falls), x, 12)
      draw_hint(player, "move", "Move", x, 34)
      draw_hint(player, "dash", "Hold and let go to dash", x, 62)
    else
      love.graphics.setColor(1, 1, 1)
      love.graphics.print(("Player %d\nPress a key or a button to join"):format(player), x, 12)
    end
  end
end
