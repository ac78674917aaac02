find_package(CURL REQUIRED GLOBAL)
find_package(GIF REQUIRED)
find_package(hwy REQUIRED GLOBAL)
find_package(ICU REQUIRED COMPONENTS uc GLOBAL)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(OpenSSL REQUIRED COMPONENTS Crypto GLOBAL)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED GLOBAL)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED GLOBAL)
find_package(TIFF 4.5 REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
# Debian's CMake package for libzip also demands the library's command-line tools.
pkg_check_modules(formats REQUIRED IMPORTED_TARGET GLOBAL
    blosc libexif libturbojpeg libwebp libwebpdemux libzip libzstd yaml-cpp)
# Debian's CMake packages for these are missing or broken.
find_path(NIFTI_HEADERS nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)

# Each folder is a target, which may use the folders that it names and what those use.
function(daub_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
    list(TRANSFORM arg_USES PREPEND daub_)
    add_library(daub_${folder} STATIC)
    daub_sources(daub_${folder} ${folder}/*.cpp)
    target_link_libraries(daub_${folder} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

daub_layer(base LIBRARIES TBB::tbb)
daub_layer(data USES base)
daub_layer(compute USES data)
daub_layer(cpu USES compute LIBRARIES hwy::hwy)
daub_layer(filters USES compute)
daub_layer(parameters USES filters)
daub_layer(cues USES parameters)
daub_layer(stages USES cues)
daub_layer(objects USES stages)
daub_layer(volumes USES stages)
daub_layer(matting USES compute)
daub_layer(io USES matting parameters LIBRARIES CURL::libcurl GIF::GIF ICU::uc JPEG::JPEG nlohmann_json::nlohmann_json
    OpenSSL::Crypto ${NIFTI_LIBRARY} PkgConfig::formats PNG::PNG pugixml::pugixml TIFF::TIFF ZLIB::ZLIB)
daub_layer(workspace USES objects volumes io LIBRARIES daub_version nlohmann_json::nlohmann_json)
# These need large libraries, which only the program links.
if(DAUB_APP)
    pkg_check_modules(instruments REQUIRED IMPORTED_TARGET GLOBAL hdf5 libheif libopenjp2 openslide)
    # Its pkg-config file would link all of its thirty libraries.
    daub_layer(readers USES io
        LIBRARIES dcmdata dcmimage dcmimgle dcmjpeg dcmjpls oflog ofstd PkgConfig::instruments TIFF::TIFF)
endif()

target_include_directories(daub_io SYSTEM PRIVATE ${NIFTI_HEADERS})
target_include_directories(daub_base PUBLIC ${PROJECT_SOURCE_DIR})

# Highway includes each of these once for every instruction set.
set_target_properties(daub_cpu PROPERTIES UNITY_BUILD OFF)
# The kernels keep vectors in arrays, which sizeless vectors forbid; SSSE3 would only add build time.
target_compile_definitions(daub_cpu PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_compile_options(daub_cpu PRIVATE -fno-math-errno -fno-trapping-math)

foreach(network context fusion objects)
    set(weights ${PROJECT_SOURCE_DIR}/resources/models/${network}.bin)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
    file(READ ${weights} weight_bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," weight_bytes "${weight_bytes}")
    configure_file(cues/weights.cpp.in ${network}_weights.cpp @ONLY)
    target_sources(daub_cues PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${network}_weights.cpp)
endforeach()
