find_package(Qt6 6.4 REQUIRED COMPONENTS DBus Svg)
find_package(Threads REQUIRED)

add_library(daub_gui STATIC
    application.cpp
    canvas/canvas.cpp
    canvas/canvas_input.cpp
    canvas/display_contrast.cpp
    canvas/filter_drawing.cpp
    canvas/frame_textures.cpp
    canvas/line_layer.cpp
    canvas/renderer.cpp
    canvas/scene.cpp
    canvas/shader_program.cpp
    canvas/tiled_texture.cpp
    canvas/view_transform.cpp
    commands/doubt_commands.cpp
    commands/file_commands.cpp
    commands/mask_dialog.cpp
    commands/stroke_commands.cpp
    commands/tool_commands.cpp
    commands/view_commands.cpp
    document/annotation.cpp
    document/document.cpp
    document/label.cpp
    document/picture.cpp
    document/sample.cpp
    document/stroke_history.cpp
    filters/bar_plot.cpp
    filters/filter_panel.cpp
    filters/filter_run.cpp
    filters/filter_status.cpp
    filters/filter_worker.cpp
    filters/front_filter.cpp
    filters/hmax_panel.cpp
    filters/low_pass_panel.cpp
    filters/steger_panel.cpp
    filters/transform_dialog.cpp
    filters/wavelet_panel.cpp
    help/first_steps.cpp
    help/help_commands.cpp
    help/shortcut_sheet.cpp
    launch.cpp
    live_result.cpp
    main_window.cpp
    panels/convergence_plot.cpp
    panels/display_panel.cpp
    panels/histogram.cpp
    panels/label_panel.cpp
    panels/label_table.cpp
    panels/pixel_panel.cpp
    panels/settings_panel.cpp
    panels/solver_panel.cpp
    panels/status_bar.cpp
    project/background_writes.cpp
    project/banner.cpp
    project/export_commands.cpp
    project/export_dialog.cpp
    project/file_dialogs.cpp
    project/filmstrip.cpp
    project/freezer.cpp
    project/image_list.cpp
    project/journal_keeper.cpp
    project/navigator.cpp
    project/open_commands.cpp
    project/open_project.cpp
    project/opening.cpp
    project/project_claim.cpp
    project/project_model.cpp
    project/recent_files.cpp
    project/recovery.cpp
    project/relinker.cpp
    project/save_commands.cpp
    project/shared_labels.cpp
    project/task.cpp
    project/task_progress.cpp
    project/window_layout.cpp
    solver/live_run.cpp
    solver/worker.cpp
    theme/desktop_scheme.cpp
    theme/style.cpp
    theme/theme.cpp
    tools/areas.cpp
    tools/brush_tool.cpp
    tools/cores.cpp
    tools/fill_tool.cpp
    tools/polygon_tool.cpp
    tools/settled_result.cpp
    truth/live_score.cpp
    truth/truth_commands.cpp
    truth/truth_dialog.cpp
    widgets/actions.cpp
    widgets/control_column.cpp
    widgets/field_manners.cpp
    widgets/icons.cpp
    widgets/parameter_control.cpp
    widgets/slider_scale.cpp
)
set_target_properties(daub_gui PROPERTIES AUTOMOC ON)
target_link_libraries(daub_gui
    PUBLIC daub_engine daub_io Qt6::Widgets Qt6::OpenGL Qt6::OpenGLWidgets
    PRIVATE daub_evaluation daub_version Qt6::DBus Qt6::Svg Threads::Threads
)
target_precompile_headers(daub_gui PRIVATE
    <QApplication> <QBoxLayout> <QLabel> <QMainWindow> <QMenu> <QOpenGLFunctions> <QOpenGLShaderProgram>
    <QOpenGLWidget> <QPainter> <QToolBar> <QToolButton> <QtEvents> <filesystem> <thread>
)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resource_files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/sample/*.png ${resources}/shaders/*)
qt_add_resources(daub_gui daub PREFIX / BASE ${resources} FILES ${resource_files})
