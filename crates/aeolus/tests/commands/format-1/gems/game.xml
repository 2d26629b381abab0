<game version="1">
  <title>Gems</title>
  <objective Name="Collect" target="Gem"/>
</game>
