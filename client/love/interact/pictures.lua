-- Makes LÖVE's images of pictures such as "key:Ctrl;and;key:S", and keeps the recent ones.
local here = (...):gsub("pictures$", "")
local library = require(here .. "library")

local MAX_IMAGES = 256
local MAX_HEIGHT = 4096 -- INTERACT_ICON_MAX_HEIGHT

local pictures = {}

---One of LÖVE's images.
---@class interact.Image
---@field getWidth fun(self: interact.Image): number

---@type table<string, interact.Image>
local images = {}
local count = 0

---@param picture string
---@param height integer pixels
---@param scale number pixels in one of LÖVE's units
---@return interact.Image
local function create_image(picture, height, scale)
  local width = math.max(library.C.interact_icon_width(picture, height), 1)
  local pixels = love.image.newImageData(width, height)
  library.C.interact_icon_draw(picture, pixels:getFFIPointer(), width, height, 4 * width)
  return love.graphics.newImage(pixels, { dpiscale = scale })
end

---A picture of nothing is a clear image, one pixel wide.
---@param picture string
---@param height number in LÖVE's units
---@return interact.Image
function pictures.image(picture, height)
  if type(height) ~= "number" or not (height >= 1 and height <= MAX_HEIGHT) then
    error(("a picture's height must be a number from 1 to %d"):format(MAX_HEIGHT), 3)
  end
  local rows = math.min(math.ceil(height * love.graphics.getDPIScale()), MAX_HEIGHT)
  local key = ("%g %d %s"):format(height, rows, picture)
  if not images[key] then
    if count == MAX_IMAGES then
      images, count = {}, 0
    end
    images[key] = create_image(picture, rows, rows / height)
    count = count + 1
  end
  return images[key]
end

return pictures
