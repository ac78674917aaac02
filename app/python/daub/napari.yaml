name: daub
display_name: Daub
contributions:
  commands:
    - id: daub.panel
      python_name: daub._napari_panel:Panel
      title: Segment from strokes
    - id: daub.reader
      python_name: daub._napari_reader:reader_for
      title: Open a Daub project
  readers:
    - command: daub.reader
      filename_patterns: ["*.daub"]
  widgets:
    - command: daub.panel
      display_name: Segment from strokes
