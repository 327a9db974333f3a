pinwheel_add_game(lanterns SOURCES main.cpp ASSETS assets)
