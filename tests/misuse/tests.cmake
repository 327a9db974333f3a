add_library(misuse_free OBJECT ${CMAKE_CURRENT_LIST_DIR}/misuse.cpp)
target_link_libraries(misuse_free PRIVATE pinwheel::pinwheel)

function(expect_compile_error name flag message)
    add_test(NAME misuse_${name}
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++23 -fsyntax-only ${flag} -I${PROJECT_SOURCE_DIR}/include
                "-I$<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>" ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/misuse.cpp)
    set_tests_properties(misuse_${name} PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${message}")
endfunction()

expect_compile_error(undescribed_type -DUNDESCRIBED_TYPE "not described: add PINWHEEL_DESCRIBE")
expect_compile_error(field_left_out -DFIELD_LEFT_OUT "PINWHEEL_DESCRIBE.Health. leaves out a field")
expect_compile_error(unordered_field -DUNORDERED_FIELD "unordered containers cannot be fields")
expect_compile_error(rule_that_captures -DRULE_THAT_CAPTURES "a rule may capture nothing")
expect_compile_error(component_by_value -DCOMPONENT_BY_VALUE "each takes a component by reference")
expect_compile_error(writing_a_snapshot -DWRITING_A_SNAPSHOT "a snapshot cannot be changed")
expect_compile_error(fast_math -ffast-math "cannot be built with -ffast-math")

# Each part of -ffast-math is refused or has no effect.
add_library(exact_division OBJECT ${CMAKE_CURRENT_LIST_DIR}/exact_division.cpp)
target_link_libraries(exact_division PRIVATE pinwheel::pinwheel)
foreach(flags IN ITEMS -funsafe-math-optimizations -freciprocal-math "-ffast-math -fno-finite-math-only")
    string(MAKE_C_IDENTIFIER "misuse${flags}" name)
    add_test(NAME ${name} COMMAND sh -c "\"$0\" -std=c++23 -O2 ${flags} -I\"$1\" \"$2\" -o ${name} && ./${name} && echo exact"
        ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_LIST_DIR}/exact_division.cpp)
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "^exact|error[^\n]*cannot be built with")
endforeach()
