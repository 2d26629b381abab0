<game version="1">
  <id>aeolus.tests.pair</id>
  <players>2</players>
  <piece Name="Pickup" gives="Rockets"/>
</game>
