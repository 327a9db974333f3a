# Tests are never optimised, so this tells them whether the library is.
set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/stability_test.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS PINWHEEL_IS_OPTIMISED=$<CONFIG:Release,RelWithDebInfo,MinSizeRel>)
set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/stability_test.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
