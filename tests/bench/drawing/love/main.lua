-- love FOLDER SCENE images|atlas FRAMES: draws the scene that drawing.cpp wrote, then prints the seconds that the
-- frames took and a checksum of the last.

local function read_image(path)
    local file = assert(io.open(path, "rb"))
    return love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "image.png"))
end

local function checksum(image)
    local sum = 0
    local bytes = image:getString()
    for i = 1, #bytes, 4 do
        local red, green, blue = bytes:byte(i, i + 2)
        sum = (sum * 31 + red + green + blue) % 1000000007
    end
    return sum
end

function love.errorhandler(message)
    io.stderr:write(message, "\n")
end

function love.run()
    local scene, way, frames = arg[2], arg[3], tonumber(arg[4])
    love.graphics.setDefaultFilter("nearest")
    local atlas = read_image(scene .. "atlas.png")
    local images, quads, sprites = {}, {}, {}
    for i = 0, 7 do
        images[i] = read_image(scene .. i .. ".png")
        quads[i] = love.graphics.newQuad(16 * i, 0, 16, 16, atlas)
    end
    for line in io.lines(scene .. "sprites.txt") do
        local image, x, y = line:match("(%S+) (%S+) (%S+)")
        sprites[#sprites + 1] = {image = tonumber(image), x = tonumber(x), y = tonumber(y)}
    end

    local function frame()
        love.event.pump()
        love.graphics.clear(0, 0, 0)
        for _, sprite in ipairs(sprites) do
            if way == "atlas" then
                love.graphics.draw(atlas, quads[sprite.image], sprite.x, sprite.y)
            else
                love.graphics.draw(images[sprite.image], sprite.x, sprite.y)
            end
        end
        love.graphics.present()
    end

    frame()
    local start = love.timer.getTime()
    for _ = 1, frames do
        frame()
    end
    local seconds = love.timer.getTime() - start
    love.graphics.captureScreenshot(function(image) print(seconds, checksum(image)) end)
    frame()
    return function() return 0 end
end
