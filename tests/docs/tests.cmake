# The manual's code that stands in no example. It is only compiled: a block may ignore a result, or show a rule
# beside a line from another one.
file(GLOB docs_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_page.cpp)
add_library(docs_code OBJECT
    ${CMAKE_CURRENT_LIST_DIR}/cheat_sheet.cpp ${CMAKE_CURRENT_LIST_DIR}/pages.cpp ${docs_sources})
target_link_libraries(docs_code PRIVATE monkey_punch_rules Boost::unit_test_framework)
target_compile_options(docs_code PRIVATE -O0 -Wno-unused -Wno-unused-parameter -Wno-unused-result -Wno-shadow)
