# What a program that links pinwheel needs. The installed package reads this file too.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# SFML 3 is preferred. A given SFML_DIR is obeyed, and an installed pinwheel needs the version that it was built with.
set(pinwheel_sfml_search "")
if(SFML_DIR)
    set(pinwheel_sfml_search PATHS "${SFML_DIR}" NO_DEFAULT_PATH)
endif()
set(pinwheel_sfml_2 2.5)
set(pinwheel_sfml_3 3)
if(pinwheel_sfml_version)
    set(pinwheel_sfml_2 ${pinwheel_sfml_version} EXACT)
    set(pinwheel_sfml_3 ${pinwheel_sfml_version} EXACT)
endif()
set(SFML_FOUND FALSE)
if(NOT pinwheel_sfml_version MATCHES "^2")
    find_package(SFML ${pinwheel_sfml_3} CONFIG QUIET COMPONENTS Graphics Audio ${pinwheel_sfml_search})
endif()
if(SFML_FOUND)
    set(pinwheel_sfml SFML::Graphics SFML::Audio)
else()
    find_package(SFML ${pinwheel_sfml_2} CONFIG REQUIRED COMPONENTS graphics audio ${pinwheel_sfml_search})
    set(pinwheel_sfml sfml-graphics sfml-audio)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(pinwheel_enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(pinwheel_sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(pinwheel_xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8.0)
pkg_check_modules(pinwheel_stb REQUIRED IMPORTED_TARGET stb)
find_package(ZLIB REQUIRED)
set(pinwheel_private_libraries
    ${pinwheel_sfml} PkgConfig::pinwheel_enet PkgConfig::pinwheel_sodium PkgConfig::pinwheel_xxhash
    PkgConfig::pinwheel_stb ZLIB::ZLIB Threads::Threads)

# Only the graphics module is compiled against these.
pkg_check_modules(pinwheel_text REQUIRED IMPORTED_TARGET freetype2 harfbuzz>=2.6 fribidi>=1.0 libunibreak)

# SFML aborts where there is no display or no GLX, and floods the terminal where there is no sound device.
# pinwheel asks these libraries first.
if(UNIX AND NOT APPLE)
    find_package(X11 REQUIRED)
    list(APPEND pinwheel_private_libraries X11::X11)
endif()
if(SFML_VERSION VERSION_LESS 3)
    find_package(OpenAL REQUIRED)
    list(APPEND pinwheel_private_libraries OpenAL::OpenAL)
endif()
