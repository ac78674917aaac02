find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)
# The system's own interpreter is the one that sees its packages.
find_program(DAUB_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(daub_metered_backend STATIC support/metered_backend.cpp)
target_link_libraries(daub_metered_backend PUBLIC daub_engine)

add_library(daub_test_support STATIC
    reference/density.cpp
    reference/features.cpp
    reference/grids.cpp
    reference/hmax.cpp
    reference/linking.cpp
    reference/low_pass.cpp
    reference/solver.cpp
    reference/steger.cpp
    reference/wavelets.cpp
    support/backend_test.cpp
    support/scenes.cpp
    support/scratch_folder.cpp
    support/stored_grid.cpp)
target_link_libraries(daub_test_support
    PUBLIC daub_codecs daub_cpu daub_cuda daub_metered_backend GTest::gmock GTest::gtest PRIVATE hwy::hwy)
target_compile_definitions(daub_test_support PRIVATE DAUB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(daub_test_support PRIVATE <gmock/gmock.h>)

function(daub_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE daub_test_support GTest::gtest_main ${arg_LIBRARIES})
    target_precompile_headers(${name} PRIVATE <gmock/gmock.h>)
    # Optimising the assertion macros takes far longer than running them.
    target_compile_options(${name} PRIVATE -O1)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

daub_add_tests(engine_tests SOURCES
    engine/appearance_test.cpp
    engine/density_test.cpp
    engine/display_test.cpp
    engine/doubt_test.cpp
    engine/evening_test.cpp
    engine/fallback_test.cpp
    engine/features_test.cpp
    engine/filter_features_test.cpp
    engine/host_memory_test.cpp
    engine/image_test.cpp
    engine/iteration_test.cpp
    engine/parameters_test.cpp
    engine/refinement_test.cpp
    engine/sampling_test.cpp
    engine/scribbles_test.cpp
    engine/segmenter_test.cpp
    engine/solver_test.cpp)

daub_add_tests(filter_tests
    SOURCES
        filters/apply_filter_test.cpp
        filters/drawings.cpp
        filters/hmax_test.cpp
        filters/imprinting_test.cpp
        filters/line_points_test.cpp
        filters/linking_test.cpp
        filters/low_pass_test.cpp
        filters/steger_test.cpp
        filters/support.cpp
        filters/wavelet_bands_test.cpp
        filters/wavelet_test.cpp)

daub_add_tests(context_tests SOURCES context/behaviour_test.cpp context/network_test.cpp)

add_subdirectory(bench)
add_subdirectory(evaluation)
add_subdirectory(library)

if(DAUB_APP)
    find_package(TIFF REQUIRED)
    find_program(XVFB_RUN xvfb-run REQUIRED)
    # Without -noreset, the server restarts when its last client leaves and drops any that is just connecting.
    set(DAUB_ON_OWN_DISPLAY ${XVFB_RUN} -a -s "-screen 0 2200x1300x24 -noreset")
    daub_add_tests(command_tests
        SOURCES
            app/batch_test.cpp
            app/evaluate_test.cpp
            app/filter_test.cpp
            app/program.cpp
            app/project_commands_test.cpp
            app/segment_test.cpp
            io/file_test.cpp
            io/filter_file_test.cpp
            io/formats_test.cpp
            io/npy_test.cpp
            io/tiff_test.cpp
        LIBRARIES daub_io TIFF::TIFF)
    add_dependencies(command_tests daub)
    add_subdirectory(app)
    add_subdirectory(architecture)
    add_subdirectory(export)
    add_subdirectory(fuzz)
    add_subdirectory(gui)
    add_subdirectory(io)
    add_subdirectory(packaging)
    add_subdirectory(rough)
    add_test(NAME materials_preset COMMAND ${DAUB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/materials_test.py)
    set_tests_properties(materials_preset PROPERTIES ENVIRONMENT "DAUB=$<TARGET_FILE:daub>")
endif()
