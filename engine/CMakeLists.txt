add_library(daub_engine STATIC
    boundary_refiner.cpp
    densities.cpp
    features.cpp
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
