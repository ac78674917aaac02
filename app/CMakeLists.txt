find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(TIFF REQUIRED)

# Apart, so that the rest of the program cannot use these libraries behind the engine's back.
add_library(daub_library_versions STATIC library_versions.cpp)
target_include_directories(daub_library_versions PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(daub_library_versions PRIVATE
    CLI11::CLI11 nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::libzip PkgConfig::webp PNG::PNG Qt6::Core
    TBB::tbb TIFF::TIFF)
target_compile_definitions(daub_library_versions PRIVATE
    DAUB_HIGHWAY_VERSION="${hwy_VERSION}" DAUB_JPEG_VERSION="${JPEG_VERSION}")

add_executable(daub
    batch_command.cpp
    case.cpp
    console.cpp
    contact_sheet.cpp
    dataset.cpp
    evaluate_command.cpp
    export_command.cpp
    export_flags.cpp
    filter_command.cpp
    filter_job.cpp
    hmax_job.cpp
    info_command.cpp
    main.cpp
    manual/bash_completion.cpp
    manual/man_page.cpp
    manual/outline.cpp
    manual/zsh_completion.cpp
    model_options.cpp
    opengl_probe.cpp
    output_checks.cpp
    pairing.cpp
    project_command.cpp
    project_model.cpp
    report.cpp
    score_table.cpp
    segment_command.cpp
    shared_options.cpp
    tally.cpp
    wavelet_job.cpp
    window_command.cpp)
target_link_libraries(daub PRIVATE daub_backends daub_cuda daub_evaluation daub_gui daub_io daub_version daub_library_versions)
target_link_libraries(daub PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(info_command.cpp PROPERTIES COMPILE_DEFINITIONS
    "DAUB_BUILD=\"$<CONFIG>, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
set_source_files_properties(manual/man_page.cpp PROPERTIES COMPILE_DEFINITIONS "DAUB_SUMMARY=\"${PROJECT_DESCRIPTION}\"")
target_precompile_headers(daub PRIVATE <CLI/CLI.hpp>)
