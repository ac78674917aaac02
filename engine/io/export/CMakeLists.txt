target_sources(daub_io PRIVATE
    coco.cpp
    csv.cpp
    cutout.cpp
    export.cpp
    export_folder.cpp
    folder_export.cpp
    id_maps.cpp
    label_list.cpp
    labelme.cpp
    outlines.cpp
    overlay.cpp
    part_file.cpp
    pictures.cpp
    probabilities.cpp
    quoting.cpp
    regions.cpp
    soft_edge.cpp
    svg.cpp
    voc.cpp
    writer.cpp
    yolo.cpp)
target_link_libraries(daub_io PRIVATE daub_cpu)
