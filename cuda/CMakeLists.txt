add_library(daub_cuda STATIC no_cuda.cpp)
target_link_libraries(daub_cuda PUBLIC daub_engine)
