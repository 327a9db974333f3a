option(PINWHEEL_FUZZ "Build the fuzzers, which need clang" OFF)

# The protocol's own files are built again with coverage, and take the place of the library's.
if(PINWHEEL_FUZZ)
    file(GLOB protocol CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/controllers/multiplayer/*.cpp
        ${PROJECT_SOURCE_DIR}/lib/network/*.cpp)
    list(FILTER protocol EXCLUDE REGEX "/(network|enet_transport|address)\\.cpp$")
    add_executable(fuzz_network
        ${CMAKE_CURRENT_LIST_DIR}/fuzz_network.cpp ${protocol} ${PROJECT_SOURCE_DIR}/lib/reflection/binary_reader.cpp)
    target_include_directories(fuzz_network PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_network PRIVATE pinwheel::pinwheel ${pinwheel_private_libraries})
    target_compile_options(fuzz_network PRIVATE -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    target_link_options(fuzz_network PRIVATE -fsanitize=fuzzer,address,undefined)
    set_target_properties(fuzz_network PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
