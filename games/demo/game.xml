<game version="1">
  <title>The Courtyard</title>
  <level>courtyard</level>
  <level Name="courtyard">
    <sky>#2f7fd8</sky>
    <horizon>#d5e6ee</horizon>
    <fog>330</fog>
    <sun_height>36</sun_height>
    <sun_heading>50</sun_heading>
  </level>
</game>
