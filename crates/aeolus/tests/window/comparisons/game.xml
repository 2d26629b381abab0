<game>
  <level>
    <fog>0</fog>
  </level>
  <!-- With no sky to go by, this is what a designer would set indoors. Under a black world it changes nothing. -->
  <level Name="lamps_glb" sun="0" ambient="0.1"/>
  <level Name="lamps_fbx" sun="0" ambient="0.1"/>
</game>
