find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

# The part that needs no Qt, which is enough for the benchmarks.
add_library(daub_codecs STATIC
    descriptor.cpp
    exif.cpp
    file.cpp
    filter_file.cpp
    input_files.cpp
    jpeg.cpp
    npy.cpp
    orientation.cpp
    pixels.cpp
    png.cpp
    png_writer.cpp
    pnm.cpp
    samples.cpp
    stored_image.cpp
    temporary_file.cpp
    text.cpp)
target_link_libraries(daub_codecs PUBLIC daub_engine PRIVATE daub_cpu JPEG::JPEG PNG::PNG)

if(DAUB_APP)
    find_package(nlohmann_json REQUIRED)
    find_package(OpenSSL REQUIRED COMPONENTS Crypto)
    find_package(PkgConfig REQUIRED)
    # Debian's CMake package for libzip also demands the library's command-line tools.
    pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
    find_package(TIFF 4.5 REQUIRED)
    pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpdemux)
    add_library(daub_io STATIC
        content_hash.cpp
        display_image.cpp
        filter_output.cpp
        image_file.cpp
        image_folder.cpp
    imagej.cpp
        ink_finder.cpp
        json_field.cpp
        label_file.cpp
        label_lists.cpp
    line_file.cpp
    mark_ids.cpp
    marks.cpp
        parameters_json.cpp
        project/bank_array.cpp
        project/image_paths.cpp
        project/journal.cpp
        project/journal_records.cpp
        project/journal_replay.cpp
        project/model_learner.cpp
        project/project.cpp
        project/project_export.cpp
        project/project_file.cpp
        project/project_images.cpp
        project/project_json.cpp
    project/project_solver.cpp
        project/relink.cpp
        qt_image.cpp
        scribble_pixels.cpp
    soft_strokes.cpp
    tiff_channels.cpp
    tiff_handle.cpp
        tiff_pixels.cpp
        tiff_reader.cpp
        tiff_writer.cpp
        volume_file.cpp
        webp.cpp
        zip_archive.cpp)
    target_link_libraries(daub_io PUBLIC daub_codecs Qt6::Gui PRIVATE PkgConfig::webp TIFF::TIFF)
    target_link_libraries(daub_io PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::libzip ZLIB::ZLIB)
endif()
