add_library(daub_engine STATIC
    boundary_refiner.cpp
    densities.cpp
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
    label_model.cpp
    memory_estimate.cpp
    parameters.cpp
    pipeline.cpp
    pipeline_display.cpp
    sampling.cpp
    scribbles.cpp
    segmenter.cpp
    solver.cpp
    stroke_grid.cpp
    strokes.cpp)
target_include_directories(daub_engine PUBLIC ${PROJECT_SOURCE_DIR})

add_subdirectory(cpu)
