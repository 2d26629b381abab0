<!-- What a game gets unless it says otherwise. A definition of the same kind and name in the game's
     own XML replaces these values one by one. -->
<definitions>
  <character Name="Player">
    <speed>5</speed>
    <sprint>1.6</sprint>
    <crouch>0.5</crouch>
    <step>0.4</step>
    <slope>50</slope>
    <jump>1.2</jump>
    <gravity>20</gravity>
    <mass>80</mass>
    <push>800</push>
    <half_turn>0.25</half_turn>
    <health>100</health>
    <team>player</team>
    <weapons>Gun, Laser, Rockets</weapons>
  </character>

  <helicopter Name="Player">
    <mass>1000</mass>
    <health>300</health>
    <team>player</team>
    <weapons>Gun, Rockets, Missiles, Laser, Flares</weapons>
  </helicopter>

  <camera Name="MainCamera">
    <fov>60</fov>
  </camera>
</definitions>
