find_package(GTest REQUIRED)
include(GoogleTest)

if(DAUB_APP AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/gui/CMakeLists.txt)
    add_subdirectory(gui)
endif()
