add_library(daub_evaluation STATIC
    corrections.cpp
    cut_out.cpp
    score.cpp
    simulated_user.cpp
    truth_meanings.cpp)
target_link_libraries(daub_evaluation PUBLIC daub_engine PRIVATE daub_cpu)
