# Sets CMAKE_CUDA_ARCHITECTURES to machine code for every card that this nvcc knows, and PTX for later ones.
function(daub_choose_architectures)
    # Machine code also runs on the later cards of its major version: 80 on 86 and 89, 100 on 103, 120 on 121.
    set(wanted 75 80 90 100 110 120)
    if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
        # That is Jetson Thor alone.
        list(REMOVE_ITEM wanted 110)
    endif()
    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE listing ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+" known "${listing}")
    foreach(architecture IN LISTS wanted)
        if(architecture IN_LIST known)
            list(APPEND chosen ${architecture})
        endif()
    endforeach()
    if(chosen)
        # Without the suffix, the last one gets PTX too.
        list(JOIN chosen "-real;" chosen)
        set(CMAKE_CUDA_ARCHITECTURES "${chosen}" CACHE STRING "GPU architectures to build for")
    endif()
endfunction()
