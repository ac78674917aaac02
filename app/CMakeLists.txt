add_library(daub_backends STATIC choose_backends.cpp)
target_link_libraries(daub_backends PUBLIC daub_compute PRIVATE daub_cpu daub_cuda)
add_subdirectory(api)
if(DAUB_PYTHON_PACKAGE)
    add_subdirectory(python)
endif()
if(NOT DAUB_APP)
    return()
endif()

find_package(CLI11 REQUIRED)
find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
add_executable(daub)
daub_sources(daub cli/*.cpp manual/*.cpp)
# CLI11 is compiled anew in each unit, and nothing here is slow to run.
get_target_property(sources daub SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP cli)
target_compile_options(daub PRIVATE -O1)
target_link_libraries(daub PRIVATE daub_backends daub_cuda daub_gui daub_readers daub_version CLI11::CLI11 ICU::uc
    nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::formats PNG::PNG TBB::tbb TIFF::TIFF)
target_compile_definitions(daub PRIVATE
    "DAUB_BUILD=\"$<CONFIG>, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\""
    "DAUB_SUMMARY=\"${PROJECT_DESCRIPTION}\"" DAUB_HIGHWAY_VERSION="${hwy_VERSION}" DAUB_JPEG_VERSION="${JPEG_VERSION}")
