add_library(daub_evaluation STATIC
    score.cpp)
target_link_libraries(daub_evaluation PUBLIC daub_engine PRIVATE daub_cpu)
