daub_add_tests(export_tests SOURCES files_test.cpp fixture.cpp geometry_test.cpp LIBRARIES daub_io)

add_executable(export_job export_job.cpp)
target_link_libraries(export_job PRIVATE daub_io)

foreach(topic coco pictures rasters shapes tables voc)
    add_test(NAME exports_read_back.${topic} COMMAND ${DAUB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${topic}_test.py)
    set_tests_properties(exports_read_back.${topic} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT "DAUB_EXPORT_JOB=$<TARGET_FILE:export_job>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
