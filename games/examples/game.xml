<game version="1">
  <title>Examples</title>
  <level>color_ball</level>

  <action Name="possess">
    <key>F</key>
    <button>RB</button>
  </action>
</game>
