<game version="1">
  <title>Examples</title>
  <id>aeolus.examples</id>
  <level>color_ball</level>
  <!-- No level leads to another, so a pack would hold only the first. -->
  <include>levels</include>

  <action Name="possess">
    <key>P</key>
    <button>Down</button>
  </action>
</game>
