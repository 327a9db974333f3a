# A .cpp file here is a whole program. A folder is a game with its own CMakeLists.txt.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    pinwheel_add_game(${name} SOURCES ${source})
endforeach()

file(GLOB games CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS games)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
