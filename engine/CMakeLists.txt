set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS context/weights.bin)
file(READ context/weights.bin weight_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," weight_bytes "${weight_bytes}")
configure_file(context/weights.cpp.in weights.cpp @ONLY)

add_library(daub_engine STATIC
    ${CMAKE_CURRENT_BINARY_DIR}/weights.cpp
    appearance.cpp
    backend_choice.cpp
    boundary_refiner.cpp
    context/context.cpp
    context/image_cues.cpp
    context/network.cpp
    densities.cpp
    doubt.cpp
    evening.cpp
    features.cpp
    filters/filter_features.cpp
    filters/filter_input.cpp
    filters/filter_parameters.cpp
    filters/filter_picture.cpp
    filters/filter_result.cpp
    filters/hmax.cpp
    filters/imprinting.cpp
    filters/line_candidates.cpp
    filters/line_linking.cpp
    filters/line_strokes.cpp
    filters/line_widths.cpp
    filters/lines.cpp
    filters/low_pass.cpp
    filters/steger.cpp
    filters/wavelet.cpp
    filters/wavelet_bands.cpp
    image.cpp
    image_form.cpp
    label_info.cpp
    label_model.cpp
    label_samples.cpp
    memory_estimate.cpp
    parameters.cpp
    pipeline.cpp
    pipeline_display.cpp
    pipeline_soft_labels.cpp
    run_forest.cpp
    sampling.cpp
    scribbles.cpp
    segmenter.cpp
    solver.cpp
    stroke_grid.cpp
    strokes.cpp
    value_range.cpp
    wording.cpp)
target_include_directories(daub_engine PUBLIC ${PROJECT_SOURCE_DIR})

add_subdirectory(cpu)
add_subdirectory(evaluation)
