-- love PROGRAM DIRECTORY SPRITE_COUNT FRAME_COUNT: draws the scene of sprite_scene.hpp with hand-made sprite batches,
-- then prints the seconds that the frames took and a checksum of the last.

local tile_size, chunk_columns, scroll_speed = 16, 10, 2

local function read_file(path)
    local file = assert(io.open(path, "rb"))
    return file:read("*a")
end

local function get_checksum(image)
    local sum = 0
    local bytes = image:getString()
    for i = 1, #bytes, 4 do
        local red, green, blue = bytes:byte(i, i + 2)
        sum = (sum * 31 + red + green + blue) % 1000000007
    end
    return sum
end

-- Returns one static batch for each strip of columns. A batch holds every layer, in order.
local function make_tile_chunks(path, sheet, quads)
    local chunks = {}
    for line in io.lines(path) do
        local column, row, frame = line:match("(%d+) (%d+) (%d+)")
        local index = math.floor(column / chunk_columns)
        chunks[index] = chunks[index] or love.graphics.newSpriteBatch(sheet, 1000, "static")
        chunks[index]:add(quads[tonumber(frame)], column * tile_size, row * tile_size)
    end
    return chunks
end

function love.errorhandler(message)
    io.stderr:write(message, "\n")
end

function love.run()
    local directory, sprite_count, frame_count = arg[2], tonumber(arg[3]), tonumber(arg[4])
    love.graphics.setDefaultFilter("nearest")
    local sheet = love.graphics.newImage(love.filesystem.newFileData(read_file(directory .. "sheet.png"), "sheet.png"))
    local quads = {}
    for frame = 0, 15 do
        quads[frame] = love.graphics.newQuad(tile_size * frame, 0, tile_size, tile_size, sheet)
    end
    local chunks = make_tile_chunks(directory .. "tiles.txt", sheet, quads)

    local ffi = require("ffi")
    local sprites = ffi.new("struct { float x, y, velocity_x, velocity_y, frame; }[?]", sprite_count)
    local bytes = read_file(directory .. "sprites.bin")
    ffi.copy(sprites, bytes, #bytes)
    local batch = love.graphics.newSpriteBatch(sheet, sprite_count, "stream")

    local camera_x = 0
    local function draw_frame()
        love.event.pump()
        love.graphics.clear(0, 0, 0)
        local chunk_width = chunk_columns * tile_size
        for index = math.floor(camera_x / chunk_width), math.floor((camera_x + 799) / chunk_width) do
            if chunks[index] then
                love.graphics.draw(chunks[index], -camera_x, 0)
            end
        end
        batch:clear()
        for index = 0, sprite_count - 1 do
            batch:add(quads[sprites[index].frame], sprites[index].x, sprites[index].y)
        end
        love.graphics.draw(batch, -camera_x, 0)
        love.graphics.present()
    end

    draw_frame()
    local start = love.timer.getTime()
    for _ = 1, frame_count do
        camera_x = camera_x + scroll_speed
        for index = 0, sprite_count - 1 do
            local sprite = sprites[index]
            sprite.x, sprite.y = sprite.x + sprite.velocity_x, sprite.y + sprite.velocity_y
        end
        draw_frame()
    end
    local seconds = love.timer.getTime() - start
    love.graphics.captureScreenshot(function(image) print(seconds, get_checksum(image)) end)
    draw_frame()
    return function() return 0 end
end
