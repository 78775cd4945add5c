<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cppn">
    <comment>CPPN genome</comment>
    <sub-class-of type="application/json"/>
    <icon name="cppn-studio"/>
    <glob pattern="*.cppn"/>
  </mime-type>
  <mime-type type="application/x-cppnbook">
    <comment>CPPN sketchbook</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="cppn-studio"/>
    <glob pattern="*.cppnbook"/>
  </mime-type>
</mime-info>
