<!-- For the player. Enemies move as they do, so guards climb too. -->
<character Name="Player">
  <climbs>true</climbs>
  <weapons>Gun, Sword, Laser, Rockets</weapons>
</character>
