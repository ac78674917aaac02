daub_add_tests(library_tests SOURCES segmentation_test.cpp LIBRARIES Daub::daub)

# Only so that lint reads it; the test builds it against an installation.
add_library(daub_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/segment_in_memory/main.cpp)
target_link_libraries(daub_example PRIVATE Daub::daub)

add_test(NAME installed_library COMMAND ${DAUB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.py)
set_tests_properties(installed_library PROPERTIES ENVIRONMENT
    "CMAKE=${CMAKE_COMMAND};DAUB_BUILD=${PROJECT_BINARY_DIR};CMAKE_GENERATOR=${CMAKE_GENERATOR};\
CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
