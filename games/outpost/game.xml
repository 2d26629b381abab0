<game version="1">
  <title>Outpost</title>
  <id>aeolus.outpost</id>
  <level Name="outpost"><fog>700</fog><sun_height>38</sun_height></level>

  <tutorial Name="Sneak">
    <step do="crouch" hint="Hold the button down.">Crouch to move quietly.</step>
  </tutorial>
</game>
