find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

# The part that needs no Qt, which is enough for the benchmarks.
add_library(daub_codecs STATIC file.cpp jpeg.cpp label_file.cpp npy.cpp pixels.cpp png.cpp samples.cpp text.cpp)
target_link_libraries(daub_codecs PUBLIC daub_engine PRIVATE JPEG::JPEG PNG::PNG)

if(DAUB_APP)
    find_package(TIFF REQUIRED)
    add_library(daub_io STATIC image_file.cpp qt_image.cpp)
    target_link_libraries(daub_io PUBLIC daub_codecs Qt6::Gui PRIVATE TIFF::TIFF)
endif()
