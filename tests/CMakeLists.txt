find_package(GTest REQUIRED)
include(GoogleTest)
# The system's own interpreter is the one that sees its packages.
find_program(DAUB_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(daub_test_support STATIC)
daub_sources(daub_test_support reference/*.cpp support/*.cpp)
target_link_libraries(daub_test_support PUBLIC daub_cpu daub_cuda daub_workspace GTest::gmock GTest::gtest PRIVATE hwy::hwy)
target_compile_definitions(daub_test_support PRIVATE DAUB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the assertion macros takes far longer than running them.
target_compile_options(daub_test_support INTERFACE -O0)

# Results must not depend on which encoders the user has, and no test may download any.
file(CONFIGURE OUTPUT environment.cmake CONTENT [[
set(ENV{DAUB_MODELS} "@PROJECT_BINARY_DIR@/no-models")
set(ENV{DAUB_TEST_MODELS} "@PROJECT_BINARY_DIR@/models")
set(ENV{HF_ENDPOINT} "nowhere://")
]] @ONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/environment.cmake)

function(daub_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name})
    daub_sources(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE daub_test_support GTest::gtest_main ${arg_LIBRARIES})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

# Runs FILE_test.py for each FILE, with the program's path in DAUB.
function(daub_add_scripts prefix)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;ENVIRONMENT;WRAPPER")
    foreach(file IN LISTS arg_FILES)
        cmake_path(GET file FILENAME topic)
        add_test(NAME ${prefix}.${topic} COMMAND ${arg_WRAPPER} ${DAUB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file}_test.py)
        set_tests_properties(${prefix}.${topic} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
            ENVIRONMENT "DAUB=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/daub;${arg_ENVIRONMENT}")
    endforeach()
endfunction()

daub_add_tests(engine_tests SOURCES base/*.cpp cues/*.cpp data/*.cpp matting/*.cpp objects/*.cpp parameters/*.cpp
    stages/*.cpp volumes/*.cpp workspace/*.cpp)
daub_add_tests(filter_tests SOURCES filters/*.cpp)
daub_add_scripts(architecture FILES architecture/includes)
add_subdirectory(bench)

daub_add_tests(library_tests SOURCES app/api/*.cpp LIBRARIES Daub::daub)
set(tools CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND} DAUB_BUILD=${PROJECT_BINARY_DIR})
daub_add_scripts(library FILES app/api/installed
    ENVIRONMENT ${tools} CMAKE_GENERATOR=${CMAKE_GENERATOR} CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=${CMAKE_CXX_FLAGS})
if(NOT DAUB_APP)
    return()
endif()

find_program(XVFB_RUN xvfb-run REQUIRED)
# Two xvfb-run that start together could pick the same display, so each looks from a number of its own.
# Without -noreset, the server restarts when its last client leaves and drops any that is just connecting.
function(daub_own_display command)
    get_property(taken GLOBAL PROPERTY DAUB_DISPLAY)
    math(EXPR taken "0${taken} + 20")
    set_property(GLOBAL PROPERTY DAUB_DISPLAY ${taken})
    set(${command} ${XVFB_RUN} -n 1${taken} -a -s "-screen 0 2200x1300x24 -noreset" PARENT_SCOPE)
endfunction()

daub_add_tests(command_tests SOURCES app/cli/*.cpp LIBRARIES daub_gui)
add_dependencies(command_tests daub)
daub_add_scripts(command_line
    FILES app/cli/encoders app/cli/folder_runs app/cli/help app/cli/image_meaning app/cli/label_meaning app/cli/manual
    app/cli/slides app/cli/volumes bench/materials)
daub_add_scripts(command_line FILES app/cli/imports app/cli/objects ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
daub_own_display(display)
daub_add_scripts(command_line FILES app/cli/start_up WRAPPER ${display})
daub_add_scripts(packaging FILES packaging/installed packaging/packages ENVIRONMENT ${tools})
add_subdirectory(gui)
add_subdirectory(io)
add_subdirectory(rough)
if(DAUB_PYTHON_PACKAGE)
    set(DAUB_PYTHON ${Python_EXECUTABLE})
    set(site PYTHONPATH=${PROJECT_BINARY_DIR}/site)
    daub_add_scripts(python ENVIRONMENT ${site} FILES app/python/cluster app/python/filters app/python/gpu app/python/manual
        app/python/model app/python/project app/python/segment)
    daub_own_display(display)
    daub_add_scripts(python ENVIRONMENT ${site} FILES app/python/napari WRAPPER ${display})
endif()
