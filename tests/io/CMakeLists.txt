set(samples ${CMAKE_CURRENT_BINARY_DIR}/samples)
add_custom_command(OUTPUT samples.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${samples}
    COMMAND ${DAUB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/write_images.py ${samples}
    COMMAND ${DAUB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/write_scribbles.py ${samples}
    COMMAND ${DAUB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/write_volumes.py ${samples}
    COMMAND ${CMAKE_COMMAND} -E touch samples.stamp
    DEPENDS write_images.py write_scribbles.py write_volumes.py)
add_custom_target(reader_samples DEPENDS samples.stamp)

daub_add_tests(io_tests SOURCES *.cpp LIBRARIES daub_gui daub_readers TIFF::TIFF ZLIB::ZLIB)
target_compile_definitions(io_tests PRIVATE
    DAUB_SAMPLES_DIR="${samples}" DAUB_FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_dependencies(io_tests reader_samples)

add_executable(export_job ../export_job.cpp)
target_link_libraries(export_job PRIVATE daub_io Qt6::Core)
set(topics coco pictures rasters shapes tables voc)
list(TRANSFORM topics PREPEND annotations/)
daub_add_scripts(exports_read_back FILES ${topics}
    ENVIRONMENT DAUB_EXPORT_JOB=$<TARGET_FILE:export_job> PYTHONPATH=${PROJECT_BINARY_DIR}/python)
