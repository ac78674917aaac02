foreach(topic installed packages)
    add_test(NAME packaging.${topic} COMMAND ${DAUB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${topic}_test.py)
    set_tests_properties(packaging.${topic} PROPERTIES TIMEOUT 600
        ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CPACK=${CMAKE_CPACK_COMMAND};DAUB_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
