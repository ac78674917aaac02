find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(daub
    backend_choice.cpp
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
    main.cpp
    model_options.cpp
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
target_link_libraries(daub PRIVATE daub_cpu daub_cuda daub_evaluation daub_gui daub_io)
target_link_libraries(daub PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(daub PRIVATE DAUB_VERSION="${PROJECT_VERSION}")
target_precompile_headers(daub PRIVATE <CLI/CLI.hpp>)
