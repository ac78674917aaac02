<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-daub">
    <comment>Daub project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="daub"/>
    <glob pattern="*.daub"/>
  </mime-type>
</mime-info>
