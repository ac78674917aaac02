add_library(fusion_bridge MODULE bridge.cpp)
target_link_libraries(fusion_bridge PRIVATE daub_cpu daub_cuda daub_workspace)
target_link_options(fusion_bridge PRIVATE LINKER:--as-needed LINKER:--gc-sections LINKER:--exclude-libs,ALL)
set_target_properties(fusion_bridge PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
