find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

# The part that needs no Qt, which is enough for the benchmarks.
add_library(daub_codecs STATIC
    file.cpp
    filter_file.cpp
    input_files.cpp
    jpeg.cpp
    label_file.cpp
    npy.cpp
    pixels.cpp
    png.cpp
    samples.cpp
    text.cpp)
target_link_libraries(daub_codecs PUBLIC daub_engine PRIVATE JPEG::JPEG PNG::PNG)

if(DAUB_APP)
    find_package(PkgConfig REQUIRED)
    # Debian's CMake package for libzip also demands the library's command-line tools.
    pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
    find_package(TIFF 4.5 REQUIRED)
    add_library(daub_io STATIC
        display_image.cpp
        filter_output.cpp
        image_file.cpp
        imagej.cpp
        line_file.cpp
        qt_image.cpp
        tiff_handle.cpp
        tiff_pixels.cpp
        tiff_reader.cpp
        tiff_writer.cpp
        volume_file.cpp
        zip_archive.cpp)
    target_link_libraries(daub_io PUBLIC daub_codecs Qt6::Gui PRIVATE TIFF::TIFF)
    target_link_libraries(daub_io PRIVATE PkgConfig::libzip)
endif()
