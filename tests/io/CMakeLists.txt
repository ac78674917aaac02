set(samples ${CMAKE_CURRENT_BINARY_DIR}/samples)
add_custom_command(OUTPUT samples.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${samples}
    COMMAND ${DAUB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/write_images.py ${samples}
    COMMAND ${DAUB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/write_scribbles.py ${samples}
    COMMAND ${CMAKE_COMMAND} -E touch samples.stamp
    DEPENDS write_images.py write_scribbles.py)
add_custom_target(reader_samples DEPENDS samples.stamp)

find_package(ZLIB REQUIRED)
daub_add_tests(reader_tests SOURCES image_files_test.cpp scribble_files_test.cpp LIBRARIES daub_io ZLIB::ZLIB)
target_compile_definitions(reader_tests PRIVATE DAUB_SAMPLES_DIR="${samples}")
add_dependencies(reader_tests reader_samples)

daub_add_tests(project_tests
    SOURCES
        project/images_test.cpp
        project/journal_test.cpp
        project/project_file_test.cpp
        project/round_trip_test.cpp
        project/saving_test.cpp
        project/support.cpp
        project/versions_test.cpp
    LIBRARIES daub_io ZLIB::ZLIB)
target_compile_definitions(project_tests PRIVATE DAUB_FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
