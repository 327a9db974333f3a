function love.conf(settings)
    settings.window = {width = 800, height = 600, x = 1700, y = 0, vsync = 0}
    settings.modules.audio = false
    settings.modules.sound = false
    settings.modules.joystick = false
end
