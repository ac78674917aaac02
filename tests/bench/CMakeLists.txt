find_package(benchmark REQUIRED)

add_library(daub_bench_harness STATIC harness.cpp workload.cpp)
target_link_libraries(daub_bench_harness PUBLIC daub_cuda daub_workspace benchmark::benchmark PRIVATE daub_cpu)
target_compile_definitions(daub_bench_harness PRIVATE DAUB_SAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/resources/samples")

add_executable(daub_bench filter_bench.cpp iteration_bench.cpp main.cpp pipeline_bench.cpp volume_bench.cpp)
target_link_libraries(daub_bench PRIVATE daub_bench_harness)
set_target_properties(daub_bench daub_bench_harness PROPERTIES UNITY_BUILD ON)
if(TARGET CUDA::cudart_static)
    target_sources(daub_bench PRIVATE cuda_bench.cpp)
    target_link_libraries(daub_bench PRIVATE CUDA::cudart_static)
    target_compile_definitions(daub_bench PRIVATE DAUB_WITH_CUDA)
endif()

if(DAUB_APP)
    add_executable(window_bench window_bench.cpp)
    target_link_libraries(window_bench PRIVATE daub_bench_harness daub_gui)
endif()
