foreach(way IN ITEMS install source)
    add_test(NAME package_from_${way}
        COMMAND ${CMAKE_CURRENT_LIST_DIR}/consume.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
                -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DSFML_DIR=${SFML_DIR}
                -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS})
    set_tests_properties(package_from_${way} PROPERTIES LABELS build TIMEOUT 1800)
endforeach()
set_tests_properties(package_from_source PROPERTIES PROCESSORS 2)

# For assets_test.cpp: a directory with glob characters in its path, awkward file names, and symbolic links.
set(assets "${CMAKE_CURRENT_BINARY_DIR}/assets [1]*")
set(linked "${CMAKE_CURRENT_BINARY_DIR}/linked_assets")
file(CONFIGURE OUTPUT "${linked}/inner/file.txt" CONTENT "linked\n")
file(CONFIGURE OUTPUT "${assets}/plain.txt" CONTENT "plain\n")
file(WRITE "${assets}/a;b [ \"é\" @x@ $y.txt" "awkward\n")
file(TOUCH "${assets}/empty")
file(CREATE_LINK "${linked}" "${assets}/directory" SYMBOLIC)
file(CREATE_LINK "${linked}/inner/file.txt" "${assets}/link.txt" SYMBOLIC)
pinwheel_add_assets(package_tests "${assets}")
