if(NOT CMAKE_CUDA_COMPILER OR NOT DAUB_CUDA)
    add_library(daub_cuda STATIC no_cuda.cpp)
    target_link_libraries(daub_cuda PUBLIC daub_engine)
    return()
endif()

find_package(CUDAToolkit REQUIRED GLOBAL)
set(kernels
    convolve.cu density.cu distance.cu features.cu iterate_fused.cu iterate_plain.cu jobs.cu match.cu measure.cu
    network.cu ridge.cu)
add_library(daub_cuda STATIC cuda_backend.cpp description.cpp gl_interop.cpp queue.cpp ${kernels})
list(JOIN CMAKE_CUDA_ARCHITECTURES "," architectures)
set_source_files_properties(description.cpp PROPERTIES COMPILE_DEFINITIONS DAUB_CUDA_ARCHITECTURES="${architectures}")
# The static runtime looks for the driver only when asked, so the program starts without one.
target_link_libraries(daub_cuda PUBLIC daub_engine PRIVATE CUDA::cudart_static)
target_compile_options(daub_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--ftz=true;-lineinfo;-Xcompiler=-Wall,-Wextra>")

if(DAUB_LINT)
    set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX)
    target_compile_options(daub_cuda PRIVATE -include ${PROJECT_SOURCE_DIR}/.ci/cuda_as_cpp.h)
    add_library(daub_no_cuda OBJECT no_cuda.cpp)
    target_link_libraries(daub_no_cuda PRIVATE daub_engine)
endif()
