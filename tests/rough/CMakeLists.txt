add_executable(rough_tests)
daub_sources(rough_tests *_test.cpp *monkey.cpp controls.cpp playground.cpp)
target_link_libraries(rough_tests PRIVATE daub_window_fixture)

# A process for each, because a real fault on the GPU outlasts its test.
foreach(suite GpuFault Memory.StaysFlatOverAFolder Memory.StaysFlatOverImages MonkeyTest)
    daub_own_display(display)
    add_test(NAME rough_${suite} COMMAND ${display} $<TARGET_FILE:rough_tests> --gtest_filter=${suite}*)
    set_tests_properties(rough_${suite} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;LP_NUM_THREADS=0" COST 100 TIMEOUT 1200)
endforeach()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    target_sources(rough_tests PRIVATE keep_libraries.cpp)
    target_compile_options(daub_cpu PRIVATE -O2)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    # These checks keep vectors out of registers. Every access to the heap is still checked.
    target_compile_options(daub_cpu PRIVATE --param=asan-stack=0 -fno-sanitize-address-use-after-scope
        -fno-sanitize=null,alignment,object-size,pointer-overflow)
endif()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_sources(rough_tests PRIVATE tsan_parallel.cpp tsan_qt.cpp)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/engine/base/parallel.cpp
        TARGET_DIRECTORY daub_base PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    function(daub_wrap macro symbol)
        target_compile_definitions(rough_tests PRIVATE ${macro}="${symbol}")
        target_link_options(rough_tests PRIVATE LINKER:--wrap=${symbol})
    endfunction()
    daub_wrap(DAUB_INVOKE
        _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
    daub_wrap(DAUB_START _ZN11QThreadPool5startESt8functionIFvvEEi)
    daub_wrap(DAUB_WAIT _ZN11QThreadPool11waitForDoneEi)
    daub_wrap(DAUB_DESTROY _ZN11QThreadPoolD1Ev)
endif()
