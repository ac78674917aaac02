find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(packaged_readers REQUIRED IMPORTED_TARGET hdf5 libopenjp2)

# nanobind's own sources are compiled here too.
add_compile_options(-Wno-shadow)
# The package is put together here, so that the tests and mypy can use it without an installation.
set(package ${PROJECT_BINARY_DIR}/site/daub)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS
    ${PROJECT_SOURCE_DIR}/engine/readers/hdf5.cpp ${PROJECT_SOURCE_DIR}/engine/readers/jpeg2000.cpp)
daub_sources(_core core/*.cpp)
target_link_libraries(_core PRIVATE daub_backends daub_cuda daub_version daub_workspace PkgConfig::packaged_readers)
# PyTorch and CuPy bring a CUDA runtime of their own.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB written CONFIGURE_DEPENDS daub/*.py daub/*.yaml daub/py.typed)
set(generated ${package}/_settings.py ${package}/_core.pyi)
add_custom_command(OUTPUT ${generated}
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${package} ${Python_EXECUTABLE} -B
        ${CMAKE_CURRENT_SOURCE_DIR}/write_settings.py ${package}/_settings.py
    COMMAND ${Python_EXECUTABLE} -B -m nanobind.stubgen -q -i ${package} -m _core -o ${package}/_core.pyi
    DEPENDS _core write_settings.py)
add_custom_target(daub_python ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${written} ${package} DEPENDS ${generated})

if(SKBUILD)
    install(TARGETS _core LIBRARY DESTINATION daub COMPONENT python)
    install(FILES ${written} ${generated} DESTINATION daub COMPONENT python)
endif()
